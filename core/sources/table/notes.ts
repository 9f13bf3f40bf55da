// What a reader has to say about a file besides its cells.
import { describeUnread, unreadRemedy } from '../portable/reader-words.js';
import type { Table, Unread } from './table.js';

const identityOf = (unread: Unread): string => ('name' in unread ? `${unread.code} ${unread.name}` : unread.code);

/** Each note is kept once, however often the rows are read. */
export class Notes {
  readonly warnings: string[] = [];
  readonly unread: Unread[] = [];

  constructor(
    private readonly file: string,
    private readonly unit: Table['lineUnit'] = 'line',
  ) {}

  readonly warn = (text: string): void => {
    if (!this.warnings.includes(`${this.file}: ${text}`)) this.warnings.push(`${this.file}: ${text}`);
  };

  /** The analyst is warned of whatever may have cost rows. */
  readonly leave = (unread: Unread): void => {
    if (this.unread.some((other) => identityOf(other) === identityOf(unread))) return;
    this.unread.push(unread);
    if (unread.looksLikeRows || unread.code === 'repeated-header') {
      this.warn([describeUnread(unread, this.unit), unreadRemedy(unread)].filter(Boolean).join(' '));
    }
  };
}
