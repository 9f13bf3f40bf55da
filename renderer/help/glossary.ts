// The one glossary. The app shows it, and docs/glossary.md is written from it by `npx vitest run glossary --update`.

export interface GlossaryEntry {
  readonly term: string;
  readonly meaning: string;
}

export interface GlossarySection {
  readonly title: string;
  /** An auditor can do without these, so the app keeps them behind "details". */
  readonly isTechnical?: boolean;
  readonly entries: readonly GlossaryEntry[];
}

const entries = (meanings: Readonly<Record<string, string>>): GlossaryEntry[] =>
  Object.entries(meanings).map(([term, meaning]) => ({ term, meaning }));

export const GLOSSARY: readonly GlossarySection[] = [
  {
    title: 'The evidence',
    entries: entries({
      Analyst: "The person on the client's side who prepares the evidence.",
      Ledger: "The analyst's working file of records and their sources. It is only ever added to.",
      Bundle: 'A sealed copy of a ledger with its sources: what the auditor receives. Tieout never changes one.',
      Record: "One value about one thing, such as a parcel's zone. The current records are the population.",
      Source: 'The file that a value was taken from, enclosed byte for byte.',
      Stamp: 'To enter records in the ledger, each with its token.',
      Transform: "The analyst's name for the program that made the values. It is a label, and Tieout does not run it.",
      Mapping: "A table that turns the source's codes into the stored values. Several can follow one another.",
      Token:
        'A code worked out from the source, the transform and the mapping version. Records made in one way share a token, and a change to any of the three gives another.',
      Recipe:
        'How the analyst read the source: which part, which columns, and which steps and mappings followed. Tieout follows it exactly. It is a claim and can hide things, so read what it leaves unread. Signing off a token signs off its recipes.',
      Step: 'One tidying of an id or a value in a recipe, such as trimming spaces or padding with zeros.',
      Overlay: "Working out a parcel's zone from the districts that cover it on a map.",
      Seal: "The analyst's signature over the whole bundle. Any later change breaks it.",
      'Seal digest': 'A code that names one sealed bundle. Compare it with the one that the analyst gives you.',
      Fingerprint:
        "A code that names a person's signing key. Anyone can make a key under any name, so get the fingerprint by another channel, such as a call, and compare the two.",
      Proof: 'A small file with the evidence for one record, which can be checked without the rest of the bundle.',
    }),
  },
  {
    title: 'What Tieout finds',
    entries: entries({
      'Re-perform': 'To read the source again, follow the recipe, and compare the result with the stored value.',
      Verified:
        'The value follows from the enclosed source. That does not show that the source is genuine, or the right one.',
      'Needs review': 'Tieout cannot settle it either way, and says why. A person must read the evidence.',
      Failed: 'The evidence contradicts the value, or is damaged. No conclusion clears a failure.',
      Gap: 'A record with no evidence: quarantined, irrecoverable or unstamped. A reviewer can accept it, with a note.',
      Quarantined: 'A row that could not be stamped, such as one with a blank or a code that the mapping lacks.',
      Irrecoverable: 'A value whose source the analyst declares lost.',
      Unstamped: "A value in the client's live table that has no token.",
      Omitted: 'An id that a source lists and the ledger lacks.',
      Retired: 'A record that the analyst says no longer exists. It is not in the population.',
      Voided:
        'A run that the analyst took back, with a reason. Its rows stay in the history and stop counting, and a reviewer must accept that.',
      Withheld: 'A source that is named but left out of the bundle, with a reason. Its records need review.',
      Passage: 'The sentence, agenda item or list in a document that bears on a record. Its words are the quotation.',
      Match:
        'How a passage bears on a record. Agrees: it gives this id this value. Differs: it gives another, or the claim is the old one. Mentioned: the id is there, with no value. Not found: the id is not there. A passage can agree in a motion that failed, so agreeing is not verifying.',
      OCR: 'Reading the text of a scan from its picture. It finds and grades passages, and never verifies.',
      Finding: 'An error, which fails the verdict, or a warning.',
      Verdict:
        'Pass: nothing in the bundle contradicts a current value, nothing is known to be missing, and nothing that you began is left undone. Incomplete: something is left to do. Fail: something is wrong.',
      Basis:
        'What a verdict rests on: how many items were verified by machine, tested one by one, signed off in bulk, or accepted as gaps.',
    }),
  },
  {
    title: 'What you do',
    entries: entries({
      Review: 'Your own signed file of conclusions on one bundle. It is only ever added to.',
      Conclusion: 'A sign-off, an accepted gap or an exception. Withdrawing one leaves it on record.',
      'Sign off': 'To say that the evidence supports the item.',
      'Tested one by one': 'Concluded on by itself. The window allows a sign-off only with its evidence on screen.',
      'In bulk':
        'Concluded on with others: through a token, or as a list of quotations. It is never counted as a test of each.',
      Exception: 'Something that you found wrong. It stands, in later bundles too, until it is corrected or cleared.',
      'Exception register': "The numbered exceptions, each with its note, the client's answer and its state.",
      Recompute: 'To work a token out afresh from the source on screen. It checks the token, not the value.',
      Sample: 'Items drawn at random, which anyone can draw again from the seal and the seed.',
      'Roll forward': 'To rely on an earlier review for the records that have not changed since.',
      Countersign: "To sign another reviewer's review as it stands.",
      Workpaper: 'The report for the audit file: what was tested, how, with what result, and by whom.',
    }),
  },
  {
    title: 'Technical words',
    isTechnical: true,
    entries: entries({
      Hash: "A short code worked out from a file's bytes (SHA-256). Any change to the file changes it.",
      Address: "A source's hash, under which the bundle keeps it.",
      Entry: 'One line of the log inside a ledger or a bundle. A conclusion names the entry that it is about.',
      Rung: 'One of the five checks, in the order in which each rests on those before it.',
      'Merkle tree':
        'The way in which all entries are hashed into one root, which the seal signs and a proof leads to.',
      Namespace: 'The label that keeps a signature on a seal from passing for one on a review, or the other way round.',
    }),
  },
];

export function meaningOf(term: string): string | undefined {
  const all = GLOSSARY.flatMap((section) => section.entries);
  return all.find((entry) => entry.term.toLowerCase() === term.toLowerCase())?.meaning;
}
