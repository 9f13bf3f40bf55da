// Numbers that must not be mixed up. Any plain number is accepted as one, so they cost no casts; one of another sort is not.
export type Counting<What extends string> = number & { readonly counts?: What };

/** An entry's position in the log, from 0. */
export type Seq = Counting<'entries'>;

/** A page of a document, from 1. */
export type PageNumber = Counting<'pages'>;
