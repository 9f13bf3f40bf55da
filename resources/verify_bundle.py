#!/usr/bin/env python3
"""A second opinion on a Tieout bundle (folder or zip), from docs/format-bundle.md and docs/format.md.

    python3 verify_bundle.py BUNDLE [--signers ALLOWED_SIGNERS]

Checks rung 1 (intact), rung 2 (signed) and rung 3 (recomputed). It does not compare values with their sources.
Needs Python 3.9 with SQLite 3.37, and ssh-keygen 8.2, or later.
Exit 0: all three hold. 1: one fails. 2: it could not run. 3: all hold, but no list of signers was given.
"""
import argparse, base64, contextlib, hashlib, json, os, re, sqlite3, struct, subprocess, sys, tempfile, zipfile, zlib
from pathlib import Path

TAG_FILES = {"bagit.txt", "bag-info.txt", "manifest-sha256.txt", "README.txt"}
SEAL_FILES = {"seal.json", "seal.json.sig", "tagmanifest-sha256.txt"}
DATABASE = "data/evidence.sqlite"
BLOB = re.compile(r"data/blobs/([0-9a-f]{2})/\1[0-9a-f]{62}")
MANIFEST_LINE = re.compile(r"([0-9a-fA-F]{64})[ \t]+(\S+)\r?")
LITTER = re.compile(r"(^|/)(\.DS_Store|[Tt]humbs\.db|[Dd]esktop\.ini|\._[^/]*)\Z|(^|/)__MACOSX/")
UNSAFE = re.compile(r"^~?/|^[A-Za-z]:|(^|/)\.\.[. ]*(/|\Z)|\0")
ARMOUR = re.compile(rb"-----BEGIN SSH SIGNATURE-----\r?\n(.*\n)-----END SSH SIGNATURE-----(?:\r?\n)?", re.S)
PRAGMAS = dict(application_id=0x5449454F, user_version=1, encoding="UTF-8", journal_mode="delete", integrity_check="ok")
# Of the five statements in docs/format.md without their last semicolons, sorted, and joined by line feeds.
SCHEMA_SHA256 = "5e6c9c6a8770d4bed614511e30fcbd1476e7660cfaa8cdd2ee2d437dc6b4b9f5"


class CannotRun(Exception):
    pass


def require(condition, problem):
    if not condition:
        raise ValueError(problem)


def sha256(*parts):
    return hashlib.sha256(b"".join(parts))


def strict_json(data):
    def unique(pairs):
        require(len(dict(pairs)) == len(pairs), "a JSON key is repeated")
        return dict(pairs)

    value = json.loads(data.decode(), object_pairs_hook=unique, parse_constant=lambda word: require(False, word))
    if b"\\u" in data:
        json.dumps(value, ensure_ascii=False).encode()  # Refuses half of a surrogate pair.
    return value


def list_folder(folder, prefix=""):
    files = {}
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            files.update(list_folder(entry.path, prefix + entry.name + "/"))
        else:
            require(entry.is_file(follow_symlinks=False), f"{prefix}{entry.name} is a link or a special file")
            files[prefix + entry.name] = lambda path=entry.path: open(path, "rb")
    return files


def ends_exactly(raw, entry):
    """Whether the deflate stream at this position ends where the entry does."""
    stream, left, room = zlib.decompressobj(-15), entry.compress_size, entry.file_size
    while left and room >= 0 and not stream.eof and (piece := raw.read(min(left, 2**14))):
        left, room = left - len(piece), room - len(stream.decompress(piece))
    return stream.eof and not stream.unused_data and left == room == 0


def check_framing(archive, raw):
    """zipfile believes the central directory alone. The rest of the zip must say the same, with nothing hidden."""
    entries, at = sorted(archive.infolist(), key=lambda entry: entry.header_offset), 0
    end_at = raw.seek(-22 - len(archive.comment), os.SEEK_END)
    magic, disks, here, count, offset, comment = struct.unpack("<4sIHH4xIH", raw.read(22))
    is_whole = (magic, disks, here, comment) == (b"PK\5\6", 0, count, len(archive.comment))
    raw.seek(archive.start_dir)
    for _ in entries:
        raw.seek(sum(struct.unpack("<28xHHH12x", raw.read(46))), os.SEEK_CUR)
    is_whole &= raw.read(4) in (b"PK\5\6", b"PK\6\6") and offset in (archive.start_dir, 0xFFFFFFFF)
    require(is_whole and count in (len(entries), 0xFFFF), "the zip's directory is damaged")
    require(sum(entry.file_size for entry in entries) <= 2**28 + 200 * end_at, "the zip unpacks to too much")
    for entry, end in zip(entries, [entry.header_offset for entry in entries[1:]] + [archive.start_dir]):
        raw.seek(at)
        magic, flags, method, *local, name, extra = struct.unpack("<4s2xHH4xIIIHH", raw.read(30))
        central, has_descriptor = (entry.CRC, entry.compress_size, entry.file_size), flags & 8
        agrees = all(a == b or a == 0xFFFFFFFF or (a == 0 and has_descriptor) for a, b in zip(local, central))
        agrees &= (magic, method, has_descriptor) == (b"PK\3\4", entry.compress_type, entry.flag_bits & 8)
        spare = end - raw.seek(name + extra, os.SEEK_CUR) - entry.compress_size
        is_tiled = at == entry.header_offset and spare in ((12, 16, 20, 24) if has_descriptor else (0,))
        is_plain = not (flags | entry.flag_bits) & 0x2061 and (method == 0 or method == 8 and ends_exactly(raw, entry))
        require(agrees and is_tiled and is_plain, f"{entry.filename} is damaged in the zip")
        at = end


def list_zip(raw):
    archive = zipfile.ZipFile(raw)
    check_framing(archive, raw)
    files, seen = {}, set()
    for entry in archive.infolist():
        name = re.sub(r"^\./(?=.)", "", entry.orig_filename.replace("\\", "/"))
        kind, is_folder = entry.external_attr >> 28, name.endswith("/")
        require(not UNSAFE.search(name), f"{name} leads outside the bundle")
        is_file = kind in (0, 8) and not entry.external_attr & 0x10
        require(kind != 10 and entry.file_size == 0 if is_folder else is_file, f"{name} is a link or a special file")
        if not is_folder:
            require(name.lower() not in seen, f"{name} is in the zip twice")
            seen.add(name.lower())
            files[name] = lambda entry=entry: archive.open(entry)
    seals = [name for name in files if re.fullmatch(r"[^/]+/seal\.json", name)]
    root = seals[0][: -len("seal.json")] if seals and "seal.json" not in files else ""
    return {name[len(root) :] if name.startswith(root) else "/" + name: opener for name, opener in files.items()}


def read(files, name, limit=2**16):
    require(name in files, f"{name} is missing")
    with files[name]() as file:
        data = file.read(limit + 1)
    require(len(data) <= limit, f"{name} is too large")
    return data


def check_signature(seal, armoured, signers, scratch):
    """Gives what ssh-keygen says of a good signature."""
    match = ARMOUR.fullmatch(armoured)
    text = re.sub(rb"\r?\n", b"", match[1]) if match else b""
    blob = base64.b64decode(text)
    is_plain = re.match(rb"SSHSIG\0\0\0\x01\0\0\0\x33\0\0\0\x0bssh-ed25519.{40}tieout-seal\0{4}", blob, re.S)
    require(is_plain and base64.b64encode(blob) == text, "seal.json.sig is not an Ed25519 signature of a seal")
    path = Path(scratch, "signature")
    path.write_bytes(b"-----BEGIN SSH SIGNATURE-----\n" + text + b"\n-----END SSH SIGNATURE-----\n")

    def ssh_keygen(*args):
        try:
            done = subprocess.run(["ssh-keygen", "-Y", *args, "-s", path], input=seal, capture_output=True)
        except OSError as error:
            raise CannotRun(f"ssh-keygen could not be run: {error}")
        return done.stdout.decode(errors="replace").splitlines() if done.returncode == 0 else []

    said = ssh_keygen("check-novalidate", "-n", "tieout-seal")
    require(said, "seal.json.sig is not a good signature of seal.json")
    if signers:
        names = ssh_keygen("find-principals", "-f", signers)
        said = [line for name in names for line in ssh_keygen("verify", "-f", signers, "-I", name, "-n", "tieout-seal")]
        require(said, "the seal's key is not on the list of signers")
    return said[0]


def read_manifest(files, name, expected):
    data = read(files, name, 80 * 2**20)
    require(sha256(data).hexdigest() == expected, f"{name} is not the file that was sealed")
    lines = [MANIFEST_LINE.fullmatch(line) for line in data.decode().removesuffix("\n").split("\n")]
    require(all(lines) and len({line[2] for line in lines}) == len(lines), f"{name} has a bad or repeated line")
    return {line[2]: line[1].lower() for line in lines}


def check_files(files, seal, database_copy):
    """Gives each blob's size by its address. The database is copied as it is hashed, and only the copy is read."""
    tags = read_manifest(files, "tagmanifest-sha256.txt", seal["tagmanifest_sha256"])
    require(set(tags) == TAG_FILES, "tagmanifest-sha256.txt does not list the four tag files")
    payload = read_manifest(files, "manifest-sha256.txt", tags["manifest-sha256.txt"])
    require(DATABASE in payload, f"manifest-sha256.txt does not list {DATABASE}")
    unlisted = set(files) - SEAL_FILES - TAG_FILES - set(payload)
    problems, sizes = [f"{name} is not listed" for name in sorted(unlisted) if not LITTER.search(name)], {}
    for name, expected in [*tags.items(), *payload.items()]:
        if name in payload and name != DATABASE and not (BLOB.fullmatch(name) and name.endswith(expected)):
            problems.append(f"{name} is not a blob named by its hash")
        elif name not in files:
            problems.append(f"{name} is missing")
        else:
            digest, size = sha256(), 0
            with files[name]() as file, open(database_copy if name == DATABASE else os.devnull, "wb") as copy:
                while chunk := file.read(2**20):
                    digest.update(chunk)
                    size += copy.write(chunk)
            if digest.hexdigest() != expected:
                problems.append(f"{name} is not the file that was sealed")
            elif BLOB.fullmatch(name):
                sizes["sha256:" + expected] = size
    require(not problems, "; ".join(problems))
    return sizes


def entries(db):
    return db.execute("SELECT seq, salt, CAST(kind AS BLOB), CAST(body AS BLOB) FROM entries NOT INDEXED ORDER BY seq")


def check_log(db, seal):
    db.execute("PRAGMA trusted_schema = OFF")
    schema = "\n".join(sorted(str(sql) for (sql,) in db.execute("SELECT sql FROM sqlite_master")))
    require(sha256(schema.encode()).hexdigest() == SCHEMA_SHA256, f"{DATABASE} does not have the schema of format 1")
    for name, expected in PRAGMAS.items():
        require(db.execute(f"PRAGMA {name}").fetchone()[0] == expected, f"{DATABASE}: its {name} is not {expected}")
    stack, size = [], 0  # The roots of the perfect subtrees so far, largest first (RFC 6962).
    for seq, salt, kind, body in entries(db):
        require(seq == size, f"entry {size} is missing")
        require(len(salt) == 16 and re.fullmatch(rb"[!-~]{1,100}", kind), f"entry {seq} has a bad salt or kind")
        value = strict_json(body)
        require((kind == b"ledger/1") == (seq == 0), "the first entry, and no other, must name the ledger")
        require(seq > 0 or value["id"] == seal["ledger"], "the log is not that of the ledger in the seal")
        stack.append(sha256(b"\0", salt, kind, b"\0", body).digest())
        size += 1
        for _ in range((size & -size).bit_length() - 1):
            stack[-2:] = [sha256(b"\1", *stack[-2:]).digest()]
    while len(stack) > 1:
        stack[-2:] = [sha256(b"\1", *stack[-2:]).digest()]
    root = stack[0] if stack else sha256().digest()
    require(seal["log"] == {"size": size, "root": root.hex()}, "the entries do not give the sealed Merkle root")


def check_tokens(db, blob_sizes):
    """Each record's latest value must have a token that recomputes, from a source that is enclosed."""
    sources, batches, latest = set(), {}, {}
    for seq, _, kind, data in entries(db):
        body = json.loads(data)
        if kind == b"source/1":
            require(blob_sizes.get(body["address"]) == body["size"], f"the source of entry {seq} is not in the bundle")
            sources.add(body["address"])
        elif kind == b"batch/1":
            inputs = ["lineage-v1", body["source_address"], body["transform_id"], body["mapping_version"]]
            require(all(text.strip() and "\0" not in text for text in inputs), f"entry {seq} lacks a token's input")
            token = "lin:" + sha256("\0".join(inputs).encode()).hexdigest()
            batches[seq] = dict(body, recomputes=body["token"] == token)
        elif kind == b"value/1":
            batch = batches[body[0]]
            require("\0" not in body[1] + body[2], f"entry {seq} holds a NUL")
            time = batch.get("as_of") or (body[5:] and body[5]) or batch["recorded_at"]
            order, record = re.sub(r"\D", "", time).ljust(20, "0")[:20], (batch["dataset"], batch["field"], body[1])
            if record not in latest or order >= latest[record][0]:
                latest[record] = (order, batch, False)
        elif kind == b"irrecoverable/1" and (record := (body["dataset"], body["field"], body["id"])) in latest:
            latest[record] = (*latest[record][:2], True)
    failed = [id for (_, _, id), (_, batch, is_declared_lost) in latest.items()
              if not (batch["recomputes"] and (is_declared_lost or batch["source_address"] in sources))]
    require(not failed, f"the token or source is wrong for {len(failed)} of the records: {', '.join(failed[:20])}")


def verify(path, signers=None):
    """Gives a pair for each rung: whether it holds (None if it was not reached), and why."""
    rungs = dict.fromkeys(["intact", "signed", "recomputed"], (None, "not checked"))

    @contextlib.contextmanager
    def rung(name):
        try:
            yield
        except CannotRun:
            raise
        except Exception as error:  # A stranger's bytes can upset zipfile, zlib, json or sqlite3 in any way.
            rungs[name] = (False, str(error) if type(error) is ValueError else repr(error))

    for given in filter(None, [path, signers]):
        if not (os.path.isfile(given) or os.path.isdir(given)):
            raise CannotRun(f"{given} is not a file or a folder")
    if sqlite3.sqlite_version_info < (3, 37):
        raise CannotRun("this Python's SQLite is older than 3.37")
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack, rung("intact"):
        files = list_folder(path) if os.path.isdir(path) else list_zip(stack.enter_context(open(path, "rb")))
        seal_bytes = read(files, "seal.json")
        with rung("signed"):
            rungs["signed"] = (True, check_signature(seal_bytes, read(files, "seal.json.sig"), signers, scratch))
        seal = strict_json(seal_bytes)
        if type(seal["format"]) is int and seal["format"] != 1:
            raise CannotRun(f"the bundle is in format {seal['format']}, and this script reads format 1")
        keys = {"format", "ledger", "sealed_at", "signer", "tagmanifest_sha256", "log"}
        require(set(seal) == keys and type(seal["format"]) is int, "seal.json is not a seal")
        copy = Path(scratch, "evidence.sqlite")
        blob_sizes = check_files(files, seal, copy)
        db = stack.enter_context(contextlib.closing(sqlite3.connect(copy.as_uri() + "?mode=ro", uri=True)))
        check_log(db, seal)
        rungs["intact"] = (True, f"the seal's digest is {sha256(seal_bytes).hexdigest()}")
        with rung("recomputed"):
            check_tokens(db, blob_sizes)
            rungs["recomputed"] = (True, "each record's token follows from its inputs")
    return rungs


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bundle")
    parser.add_argument("--signers", help="an allowed_signers file of your own")
    args = parser.parse_args()
    try:
        rungs = verify(args.bundle, args.signers)
    except CannotRun as error:
        parser.exit(2, f"{error}\n")
    for name, (holds, reason) in rungs.items():
        # Escaped, since a name in a bundle could otherwise drive the terminal.
        shown = reason.encode("unicode_escape").decode()
        print(f"{name:11}{'holds' if holds else '-' if holds is None else 'FAILS':6}{shown}")
    if not args.signers:
        print("No list of signers was given, so anyone may have signed this.")
    return 1 if not all(holds for holds, _ in rungs.values()) else 0 if args.signers else 3


if __name__ == "__main__":
    sys.exit(main())
