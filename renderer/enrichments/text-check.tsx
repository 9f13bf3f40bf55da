import { useState, type ReactElement } from 'react';
import type { CheckedEnrichment, TextMatch } from '../../core/format/enrichments/views.js';
import { visibleLines } from '../../core/platform/portable/text.js';
import { describeMatch } from '../../core/verifier/portable/enrichment-words.js';
import { chooseFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { ActionStatus, Button, Loaded, Notice, TextField } from '../ui/index.js';

interface Check {
  /** What was checked. */
  readonly title: string;
  readonly matches: readonly TextMatch[];
}

function Outcome({ title, matches }: Check): ReactElement {
  if (matches.length === 0)
    return (
      <Notice tone="bad" title={title}>
        It has neither the input hash nor the output hash.
      </Notice>
    );
  const tone = matches.every((match) => match.Exact) ? 'good' : 'warn';
  return <Notice tone={tone} title={title}>{`${matches.map(describeMatch).join('. ')}.`}</Notice>;
}

function HeldText({ seq }: { seq: number }): ReactElement {
  const [text, setText] = useState('');
  const [check, setCheck] = useState<Check>();
  const action = useAction();

  const show = (title: string, matches?: readonly TextMatch[]): void => setCheck(matches && { title, matches });

  async function checkFile(): Promise<void> {
    const file = await chooseFile({ title: 'Choose the input or output text' });
    if (!file) return;
    setText('');
    show(file.name, await action.run('enrichments.checkFile', { seq, file: file.handle }));
  }

  return (
    <section className="stack tight">
      <TextField
        label="Check a text that you hold"
        hint="It is hashed on this computer, and not kept."
        multiline
        rows={4}
        mono
        spellCheck={false}
        value={text}
        onChange={(typed) => {
          setText(typed);
          setCheck(undefined);
        }}
      />
      <div className="row">
        <Button
          icon="hash"
          disabled={text === ''}
          onClick={async () => show('The text above', await action.run('enrichments.checkText', { seq, text }))}
        >
          Check
        </Button>
        <Button icon="file" onClick={checkFile}>
          Check a file…
        </Button>
      </div>
      <ActionStatus action={action} />
      <div role="status">{check && <Outcome {...check} />}</div>
    </section>
  );
}

/** A row's enclosed texts, and a place to check one that the reviewer holds. */
export function TextCheck({ row }: { row: CheckedEnrichment }): ReactElement {
  const enclosed = useRequest('enrichments.texts', { seq: row.Seq }, { live: false });
  return (
    <div className="pane-body stack" tabIndex={0}>
      <Loaded request={enclosed}>
        {({ texts }) =>
          texts.map(({ side, text, isCut }) => (
            <section key={side} className="stack tight">
              <h2>{isCut ? `The beginning of the enclosed ${side}` : `Enclosed ${side}`}</h2>
              <pre className="claims-text">{visibleLines(text.replaceAll('\r\n', '\n'))}</pre>
            </section>
          ))
        }
      </Loaded>
      {row.InputHash === null && row.OutputHash === null ? (
        <p className="muted">This row has no hashes, so no text can be checked against it.</p>
      ) : (
        <HeldText seq={row.Seq} />
      )}
    </div>
  );
}
