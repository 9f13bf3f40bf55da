import { useState, type ReactElement } from 'react';
import { SHORTCUTS } from '../app/commands.js';
import { DataTable, Dialog, Facts, SearchBox, Tabs } from '../ui/index.js';
import { GLOSSARY } from './glossary.js';
import './help.css';

export type HelpTopic = 'guide' | 'glossary' | 'shortcuts';

const TOPICS = [
  { id: 'guide', label: 'How to review' },
  { id: 'glossary', label: 'Glossary' },
  { id: 'shortcuts', label: 'Keyboard shortcuts' },
] as const;

const GUIDE = [
  [
    'Check who sent it.',
    'On the Overview, choose “Trust this signer” and compare the fingerprint and seal digest with those that the analyst gives you by another channel.',
  ],
  [
    'Read the verdict and its basis.',
    'Tieout has re-performed every record that it could. The Overview lists what failed, what the ledger omits, and what is left to do.',
  ],
  [
    'Read what needs review.',
    'Under Evidence, records whose passage differs or was not found come first. Each opens beside its source. Sign it off, or raise an exception. Passages that agree can be read together under “Quotations”.',
  ],
  [
    'Judge the sources and recipes.',
    'Verified means only that a value follows from the enclosed file. Under Tokens, see that it is the right document and was read fairly. Under Outside, compare it with a copy of your own.',
  ],
  ['Test a sample.', 'Draw it under Sampling and conclude on every item. One left unfinished holds back a pass.'],
  [
    'Query the client.',
    'Send the exception register. When the corrected bundle comes, Compare shows the values that changed, and rolls the rest of your work forward.',
  ],
  ['File it.', 'Complete your review under Reviews, then save the workpaper and the archive under Workpapers.'],
];

function Guide(): ReactElement {
  return (
    <ol className="stack tight">
      {GUIDE.map(([title, text]) => (
        <li key={title}>
          <strong>{title}</strong> {text}
        </li>
      ))}
    </ol>
  );
}

function Glossary({ term }: { term: string }): ReactElement {
  const [search, setSearch] = useState(term);
  const has = (text: string): boolean => text.toLowerCase().includes(search.trim().toLowerCase());
  const isTerm = GLOSSARY.some(({ entries }) => entries.some((entry) => has(entry.term)));
  const sections = GLOSSARY.map((section) => ({
    ...section,
    entries: section.entries.filter((entry) => has(isTerm ? entry.term : entry.meaning)),
  })).filter(({ entries }) => entries.length > 0);
  return (
    <>
      <SearchBox label="Find a word" value={search} onChange={setSearch} />
      {sections.map(({ title, isTechnical, entries }) => {
        const list = <Facts items={entries.map((entry) => [entry.term, entry.meaning])} />;
        return isTechnical ? (
          <details key={title} open={search.trim() !== ''}>
            <summary className="muted">Details: {title.toLowerCase()}</summary>
            {list}
          </details>
        ) : (
          <section key={title} className="stack tight">
            <h3>{title}</h3>
            {list}
          </section>
        );
      })}
      {sections.length === 0 && <p className="muted">The glossary has no such word.</p>}
    </>
  );
}

function Shortcuts(): ReactElement {
  return (
    <>
      <DataTable
        label="Shortcuts"
        rows={SHORTCUTS}
        columns={[
          { header: 'Key', cell: ({ key }) => <kbd>{key}</kbd> },
          { header: 'What it does', cell: ({ does }) => does },
        ]}
      />
      <p className="muted">
        These work whenever you are not typing; <kbd>Esc</kbd> leaves a note, which is kept until you sign it. In a
        list, the arrow keys, <kbd>Home</kbd> and <kbd>End</kbd> move too. You can type ahead: a sign-off waits until
        its evidence is on screen.
      </p>
    </>
  );
}

interface Props {
  readonly topic: HelpTopic;
  readonly term?: string;
  readonly onClose: () => void;
}

export function HelpDialog({ topic, term = '', onClose }: Props): ReactElement {
  const [shown, setShown] = useState(topic);
  return (
    <Dialog title="Help" wide onClose={onClose}>
      <Tabs label="Topics" tabs={TOPICS} selected={shown} onSelect={setShown}>
        <div className="help-topic stack" tabIndex={0}>
          {shown === 'guide' && <Guide />}
          {shown === 'glossary' && <Glossary term={term} />}
          {shown === 'shortcuts' && <Shortcuts />}
        </div>
      </Tabs>
    </Dialog>
  );
}
