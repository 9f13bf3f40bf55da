import { useState, type ReactElement } from 'react';
import { formatInstant } from '../../core/platform/portable/time.js';
import { JUDGEMENT_LABELS, agrees, resultText, toneOf } from '../../core/verifier/portable/copy-words.js';
import { useNavigation } from '../app/navigation.js';
import { call, type Output } from '../bridge/call.js';
import { chooseFile, type PickedFile } from '../bridge/files.js';
import { Button, Card, DropZone, Facts, Hash, Notice } from '../ui/index.js';
import { CompareDialog } from './compare-dialog.js';
import { Differences } from './differences.js';
import { JudgeDialog } from './judge-dialog.js';

type Held = Output<'outside.copies'>;
type Copy = Held['copies'][number];

function SignedCopy({ copy, onJudge }: { copy: Copy; onJudge: () => void }): ReactElement {
  const { showRecords } = useNavigation();
  const { review, line, judgement } = copy;
  const show = async (): Promise<void> =>
    showRecords({
      label: `Differ in ${copy.copy.name}`,
      seqs: await call('outside.differingEntries', { review, line }),
    });
  return (
    <div className="outside-item stack tight">
      <Notice tone={toneOf(copy)}>{resultText(copy)}</Notice>
      <Facts
        items={[
          ['Origin', copy.origin],
          ['The copy', <Hash value={copy.copy.address} label="address of the copy" />],
          [
            'Signed by',
            `${copy.reviewer}, ${formatInstant(copy.at)}${copy.counts ? '' : '. That review is not trusted, so this confirms nothing.'}`,
          ],
          judgement && [JUDGEMENT_LABELS[judgement.verdict], judgement.note],
        ]}
      />
      {judgement?.verdict !== 'withdrawn' && <Differences comparison={copy} />}
      <div className="row">
        {copy.isOwn && (
          <Button small icon="pen" variant={judgement || agrees(copy) ? undefined : 'primary'} onClick={onJudge}>
            {judgement ? 'Judge again…' : 'Judge…'}
          </Button>
        )}
        {copy.touchesRecords && (
          <Button small icon="list" onClick={show}>
            Show the records that differ
          </Button>
        )}
      </div>
    </div>
  );
}

export function OwnCopiesCard({ held: { copies, isCompleted } }: { held: Held }): ReactElement {
  const [file, setFile] = useState<PickedFile>();
  const [judging, setJudging] = useState<Copy>();
  const choose = (
    <Button
      variant="primary"
      icon="file"
      onClick={async () => setFile(await chooseFile({ title: 'Choose your own copy' }))}
    >
      Compare a file…
    </Button>
  );
  return (
    <>
      <DropZone onDrop={([dropped]) => setFile(dropped)}>
        <Card title="Your own copies" actions={choose}>
          <p className="muted">
            Drop here a file that you got yourself: a source straight from its publisher, an independent list of ids
            such as the tax roll, or the mapping that was approved. It goes into your archive, never into the bundle.
          </p>
          {copies.map((copy) => (
            <SignedCopy key={`${copy.review} ${copy.line}`} copy={copy} onJudge={() => setJudging(copy)} />
          ))}
        </Card>
      </DropZone>
      {file && <CompareDialog key={file.handle} file={file} isLate={isCompleted} onClose={() => setFile(undefined)} />}
      {judging && <JudgeDialog copy={judging} isLate={isCompleted} onClose={() => setJudging(undefined)} />}
    </>
  );
}
