#!/usr/bin/env python3
"""A second opinion on a Tieout bundle (folder or zip), from the pages on the format and on recipes.

    python3 verify_bundle.py BUNDLE [--signers ALLOWED_SIGNERS]

Checks rung 1 (intact), rung 2 (signed) and rung 3 (recomputed); and rung 4 (re-performed) for each current value that a
recipe takes from delimited text. It counts the values that it did not check, and says why.
Needs Python 3.9 with SQLite 3.37, and ssh-keygen 8.2, or later.
Exit 0: nothing that it checked fails. 1: something does. 2: it could not run. 3: as 0, but with no list of signers.
"""
import argparse, base64, collections, contextlib, csv, datetime, decimal, hashlib, io, itertools, json, os, re
import sqlite3, struct, subprocess, sys, tempfile, zipfile, zlib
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
LARGEST_TABLE = 2**29
SPACE = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
CLOSING_LINE = re.compile(r"\(\d+ rows?( affected)?\)|Completion time: |\\\.")
NUMBER = re.compile(r"[-+]?(?=\.?\d)([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?([eE][-+]?\d{1,3})?", re.A)
NEVER_CHECKED = "Not looked for: ids that a ledger lacks, content left unread, later sources that contradict a value."
Row = collections.namedtuple("Row", "time batch value raw replaced_by")
csv.field_size_limit(2**24)


class CannotRun(Exception):
    pass


class NotChecked(Exception):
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


def of_kinds(db, *kinds):
    return ((seq, kind.decode(), json.loads(body)) for seq, _, kind, body in entries(db) if kind.decode() in kinds)


def read_records(db):
    """Gives the batches' sources, and each record's latest value with what has since replaced it, if anything has."""
    runs = {seq: body["entries"] for seq, _, body in of_kinds(db, "tieout-run/1")}
    voided = [range(body["run"] - runs[body["run"]], body["run"]) for _, _, body in of_kinds(db, "void/1")]
    order = lambda time: re.sub(r"\D", "", time).ljust(20, "0")[:20]
    batches, latest = {}, {}
    kinds = ("batch/1", "recipe/1", "value/1", "quarantine/1", "irrecoverable/1", "retirement/1")
    for seq, kind, body in of_kinds(db, *kinds):
        if kind == "batch/1":
            inputs = ["lineage-v1", body["source_address"], body["transform_id"], body["mapping_version"]]
            require(all(text.strip() and "\0" not in text for text in inputs), f"entry {seq} lacks a token's input")
            token = "lin:" + sha256("\0".join(inputs).encode()).hexdigest()
            batches[seq] = dict(body, seq=seq, recomputes=body["token"] == token, recipe=None)
        elif kind == "recipe/1":
            batches[seq - 1]["recipe"] = body
        elif any(seq in run for run in voided):
            continue
        elif kind == "value/1":
            batch = batches[body[0]]
            require("\0" not in body[1] + body[2], f"entry {seq} holds a NUL")
            time = order(batch.get("as_of") or (body[5:] and body[5]) or batch["recorded_at"])
            if (record := (batch["dataset"], batch["field"], body[1])) not in latest or time >= latest[record].time:
                latest[record] = Row(time, batch, body[2], body[3] if body[3:] else None, None)
        elif row := latest.get(record := (body["dataset"], body["field"], body.get("id"))):
            dated = batches.get(body.get("batch"), body if kind == "retirement/1" else {})
            time = body.get("as_of") or dated.get("as_of") or dated.get("recorded_at")
            if row.replaced_by != "irrecoverable/1" and (not time or order(time) >= row.time):
                latest[record] = row._replace(replaced_by=kind)
    return latest


def check_tokens(db, latest, blob_sizes):
    """Each record's latest value must have a token that recomputes, from a source that is enclosed or withheld."""
    sizes, withheld = [], set()
    for seq, kind, body in of_kinds(db, "source/1", "withheld/1"):
        if kind == "source/1":
            sizes.append((seq, body["address"], body["size"]))
            withheld.discard(body["address"])
        else:
            withheld.add(body["address"])
    for seq, address, size in sizes:
        is_there = address in withheld or blob_sizes.get(address) == size
        require(is_there, f"the source of entry {seq} is not in the bundle")
    sources = {address for _, address, _ in sizes}
    failed = [id for (_, _, id), (_, batch, _, _, replaced_by) in latest.items()
              if not (batch["recomputes"] and (replaced_by == "irrecoverable/1" or batch["source_address"] in sources))]
    require(not failed, f"the token or source is wrong for {len(failed)} of the records: {', '.join(failed[:20])}")


def unescape(field):
    """A field of PostgreSQL's text COPY."""
    if re.search(r"\\[0-7x]", field.replace("\\\\", "")):
        raise NotChecked("a COPY file escapes bytes by their numbers")
    letters = dict(zip("bfnrtv", "\b\f\n\r\t\v"))
    return "" if field == "\\N" else re.sub(r"\\(.)", lambda found: letters.get(found[1], found[1]), field)


def read_table(data, reader, names):
    """Yields the cells of the named columns, for each row of delimited text."""
    settings, separator, header_row = reader.get("settings", {}), reader.get("separator"), reader.get("header_row", 1)
    if (reader["format"], reader["version"]) != ("delimited", 1):
        raise NotChecked("a source or mapping is not delimited text")
    if not re.fullmatch(r"utf-8|utf-16[lb]e|windows-125\d|iso-8859-\d+", reader["encoding"]):
        raise NotChecked(f"Python's {reader['encoding']} is not the WHATWG's")
    if "member" in reader:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: lambda name=name: archive.open(name) for name in archive.namelist()}
            data = read(members, reader["member"], LARGEST_TABLE)
    text = data.decode(reader["encoding"]).removeprefix("\ufeff")
    lines = itertools.islice(io.StringIO(text, newline=""), max(header_row - 1, 0), None)
    text, between = "".join(lines), re.escape(separator)
    if reader["quotes"]:  # Spaces round a quoted field are padding.
        quoted_field = rf'(?<![^{between}\r\n]) *("[^"]*(?:""[^"]*)*") *(?![^{between}\r\n])'
        text = re.sub(quoted_field + (rf"|(?<={between}) " if settings.get("spaced") else ""), r"\1", text)
    elif settings.get("spaced"):
        text = text.replace(separator + " ", separator)
    quoting = csv.QUOTE_MINIMAL if reader["quotes"] else csv.QUOTE_NONE
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, quoting=quoting, strict=True)
    rows = (row for row in rows if any(cell.strip(SPACE) for cell in row))
    first = next(rows, [])
    header = [cell.strip(SPACE) for cell in first] if header_row else [""] * len(first)
    columns = [name or f"Column {at}" for at, name in enumerate(header, 1)]
    if any(columns.count(name) != 1 for name in names):
        raise NotChecked("a column's name is not in the header exactly once")
    places, width = [columns.index(name) for name in names], len(first) + settings.get("extra_fields", 0)
    for at, row in enumerate(rows if header_row else itertools.chain([first], rows)):
        is_rule = at == 0 and all(re.fullmatch(r" *-+ *", cell) for cell in row)
        if is_rule or [cell.strip(SPACE) for cell in row] == header or (len(row) == 1 and CLOSING_LINE.match(row[0])):
            continue
        if len(row) != width:
            raise NotChecked("a table's rows differ in width")
        yield [unescape(row[place]) if settings.get("escapes") else row[place] for place in places]


def number_step(decimals, cell):
    cell = cell.strip(SPACE).replace("\u2212", "-")
    if len(cell) > 400 or not NUMBER.fullmatch(cell):
        return None
    exact = decimal.Context(prec=2000, rounding=decimal.ROUND_HALF_UP)
    number = exact.quantize(decimal.Decimal(cell.replace(",", "")), decimal.Decimal(f"1e-{decimals}"))
    return format(number if number else number.copy_abs(), "f")


def date_step(pattern, cell):
    codes = dict(yyyy="%Y", yy="%y", MMMM="%B", MMM="%b", MM="%m", M="%m", dd="%d", d="%d")
    codes.update(HH="%H", H="%H", hh="%I", h="%I", mm="%M", ss="%S", SSS="%f", a="%p")
    parts = [found[0] for found in re.finditer(r"([a-zA-Z])\1*|'[^']*'|.", pattern, re.S)]
    layout = "".join(codes.get(part) or (part[1:-1] if len(part) > 1 else part).replace("%", "%%") for part in parts)
    try:
        return datetime.datetime.strptime(cell.strip(SPACE), layout).date().isoformat()
    except ValueError:
        return None


def extract_step(pattern, cell):
    """Python's patterns backtrack, so one that repeats a group, or that the two dialects read apart, is left alone."""
    if re.search(r"\)[*+{]|\(\?(?!:)|\[:|\\[pPQzxC0-9]|\{,", pattern) or len(re.findall(r"[*+{]", pattern)) > 4:
        raise NotChecked("Python may not read a pattern as RE2 does, or as quickly")
    found = len(cell) <= 200 and not re.search(r"[\n\v]", cell) and re.search(pattern, cell, re.A)
    return found[1] if found else None


STEPS = {
    "trim": lambda _, cell: cell.strip(SPACE),
    "upper": lambda _, cell: cell.upper(),
    "lower": lambda _, cell: cell.lower(),
    "remove": lambda characters, cell: "".join(each for each in cell if each not in characters),
    "pad": lambda width, cell: cell.rjust(min(int(width), 200), "0"),
    "extract": extract_step,
    "number": number_step,
    "date": date_step,
    "default": lambda _, cell: cell,
}


def through_steps(cell, steps, nulls):
    """Gives "" for a blank, and None for a cell that a step cannot take. Only `default` fills a blank."""
    cell = "" if cell in nulls else cell
    for name, _, argument in (step.partition(":") for step in steps):
        if name not in STEPS:
            raise NotChecked(f"the step {name} is not known")
        if not cell.strip(SPACE):
            cell = argument if name == "default" else ""
        elif (cell := STEPS[name](argument, cell)) is None:
            return None
    return "" if cell in nulls or not cell.strip(SPACE) else cell


def follow_recipe(batch, blob):
    """Gives a function that says whether the source gives an id this value: True, False, or None if it cannot tell."""
    recipe, tables, said, untaken = batch["recipe"], [], collections.defaultdict(list), set()
    if not recipe or recipe["read"] != "table" or not recipe["raw_column"]:
        raise NotChecked("a source is not read as a table" if recipe else "a batch has no recipe")
    if not recipe["mappings"] and batch["mapping_version"] != "identity@1":
        raise NotChecked("a recipe does not name its mapping table")
    for mapping in recipe["mappings"]:
        tables.append(collections.defaultdict(set))
        names = [mapping["target_column"], mapping["raw_column"], *mapping["key_columns"]]
        for target, *key in read_table(blob(mapping["address"]), mapping["reader"], names):
            tables[-1][tuple(key)].add(target)
    parts, nulls = len(recipe["id_columns"]), recipe["nulls"]
    names = [*recipe["id_columns"], recipe["raw_column"], *recipe["key_columns"]]
    for row in read_table(blob(batch["source_address"]), recipe["reader"], names):
        id = [through_steps(cell, recipe["id_steps"], nulls) for cell in row[:parts]]
        if None in id:
            untaken.add("-".join(row[:parts]))
        elif all(id):
            said["-".join(id)].append((tuple(row[:parts]), row[parts], row[parts + 1 :]))

    def mapped(code, keys):
        for table in tables:
            targets, keys = table.get((code, *keys), {""}), []
            code = min(targets) if len(targets) == 1 else None
            if not code:
                break
        return code

    def gives(id, value, raw):
        rows = said.get(id)
        if not rows:
            return None if untaken else False
        codes = [(through_steps(cell, recipe["raw_steps"], nulls), keys) for _, cell, keys in rows]
        if len({written for written, _, _ in rows}) > 1 or any(code is None for code, _ in codes):
            return None
        if len({(code, *keys) for code, keys in codes}) > 1 and not recipe["several_values"]:
            return None
        values = {mapped(code, keys) for code, keys in codes if code}
        if None in values:
            return None
        cells = {cell for (_, cell, _), (code, _) in zip(rows, codes) if code or not values}
        claims = [cells, {code for code, _ in codes if code} or {""}]
        is_raw_right = raw is None or any({raw} == each or set(raw.split("; ")) == each for each in claims)
        is_raw_right |= raw in cells and len(claims[1]) == 1
        derived = "; ".join(sorted(values)) or ("(blank)" if recipe["keep_blank"] else None)
        return is_raw_right and "" not in values and value == derived

    return gives


def check_values(latest, files):
    """Rung 4, for each current value that a recipe takes from delimited text. Gives whether it holds, and why."""

    def blob(address):
        digest = address.removeprefix("sha256:")
        if (name := f"data/blobs/{digest[:2]}/{digest}") not in files:
            raise NotChecked("a source is not enclosed")
        data = read(files, name, LARGEST_TABLE)
        require(sha256(data).hexdigest() == digest, f"{name} changed while it was being checked")
        return data

    by_batch, agreeing, wrong, unchecked = collections.defaultdict(list), 0, [], collections.Counter()
    for (_, _, id), row in latest.items():
        if not row.replaced_by:
            by_batch[row.batch["seq"]].append((id, row))
    for rows in by_batch.values():
        try:
            gives = follow_recipe(rows[0][1].batch, blob)
            answers = [(id, gives(id, row.value, row.raw)) for id, row in rows]
        except (NotChecked, ValueError, LookupError, RuntimeError, csv.Error, re.error, zipfile.BadZipFile) as error:
            why = str(error) if isinstance(error, NotChecked) else f"Python could not follow a recipe ({error})"
            unchecked[why] += len(rows)
            continue
        agreeing += sum(answer is True for _, answer in answers)
        wrong += [id for id, answer in answers if answer is False]
        unchecked += collections.Counter("the source does not settle them" for _, answer in answers if answer is None)
    said = [f"{agreeing} values follow from their sources"]
    said += [f"{len(wrong)} do not: {', '.join(wrong[:20])}"] if wrong else []
    said += [f"{count} not checked, as {why}" for why, count in unchecked.items()]
    return False if wrong else True if agreeing else None, "; ".join(said)


def verify(path, signers=None, with_values=False):
    """Gives a pair for each rung: whether it holds (None if it was not reached), and why."""
    rungs = dict.fromkeys(["intact", "signed", "recomputed"] + ["re-performed"] * with_values, (None, "not checked"))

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
            check_tokens(db, latest := read_records(db), blob_sizes)
            rungs["recomputed"] = (True, "each record's token follows from its inputs")
            if with_values:
                with rung("re-performed"):
                    rungs["re-performed"] = check_values(latest, files)
    return rungs


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bundle")
    parser.add_argument("--signers", help="an allowed_signers file of your own")
    args = parser.parse_args()
    try:
        rungs = verify(args.bundle, args.signers, with_values=True)
    except CannotRun as error:
        parser.exit(2, f"{error}\n")
    for name, (holds, reason) in rungs.items():
        # Escaped, since a name in a bundle could otherwise drive the terminal.
        shown = reason.encode("unicode_escape").decode()
        print(f"{name:13}{'holds' if holds else '-' if holds is None else 'FAILS':6}{shown}")
    print(NEVER_CHECKED)
    if not args.signers:
        print("No list of signers was given, so anyone may have signed this.")
    has_failed = rungs.pop("re-performed")[0] is False or not all(holds for holds, _ in rungs.values())
    return 1 if has_failed else 0 if args.signers else 3


if __name__ == "__main__":
    sys.exit(main())
