// The text files of a bag. None holds users' text, so the commands in README.txt are the same in every bundle.
import { VERSION } from '../../platform/version.js';

export const DECLARATION_TEXT = 'BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n';

export function bagInfoText(sealedAt: string, payloadBytes: number, payloadFiles: number): string {
  return `Bag-Software-Agent: Tieout ${VERSION}
Bagging-Date: ${sealedAt.slice(0, 10)}
Payload-Oxum: ${payloadBytes}.${payloadFiles}
`;
}

export const README_TEXT = String.raw`This is a Tieout evidence bundle, format 1
==========================================

It holds records, the documents that they came from, and a signed seal over
both. Open it in Tieout, or run: tieout verify BUNDLE --signers allowed_signers

Do not add, change or remove anything here; any change breaks the seal.

  seal.json.sig           OpenSSH signature of seal.json
  seal.json               the hash of the tag manifest, and the log's root
  tagmanifest-sha256.txt  hashes of the other text files
  manifest-sha256.txt     hashes of everything under data/
  data/evidence.sqlite    the log; the view audit_rows shows every value ever
                          stamped, superseded and voided ones too
  data/blobs/             the documents, each named by its SHA-256

Checking it without Tieout
--------------------------

This folder is a BagIt 1.0 bag (RFC 8493). If it came as a zip, unpack it into
an empty folder. Get the signer's allowed_signers line from them by another
channel, since a bundle cannot vouch for itself, and save it beside this folder
as allowed_signers. Then run these commands in this folder. Each must succeed.
On macOS, write "shasum -a 256" for "sha256sum"; on Windows, use Git Bash.

1. The seal was signed by a key on your list. This prints whose it is.

    signer=$(ssh-keygen -Y find-principals -f ../allowed_signers -s seal.json.sig | head -n 1)
    ssh-keygen -Y verify -f ../allowed_signers -I "$signer" -n tieout-seal -s seal.json.sig < seal.json

2. The seal names this tag manifest.

    grep "\"tagmanifest_sha256\": *\"$(sha256sum < tagmanifest-sha256.txt | cut -c 1-64)\"" seal.json

3. Every listed file is unchanged.

    sha256sum --quiet --strict -c tagmanifest-sha256.txt
    sha256sum --quiet --strict -c manifest-sha256.txt

4. There are no other files, and no links. This names any that it finds; files
   such as .DS_Store and Thumbs.db are added by macOS and Windows.

    ! { find . ! -type d | cut -c 3-; find . -type l
        cut -c 67- tagmanifest-sha256.txt manifest-sha256.txt
        printf '%s\n' seal.json seal.json.sig tagmanifest-sha256.txt
      } | LC_ALL=C sort | LC_ALL=C uniq -u | grep .

These show that the files are the ones that the signer sealed. They do not
recompute the log's root or the lineage tokens, or test any value against its
source; Tieout does.
`;
