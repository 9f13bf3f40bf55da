import { useState, type ReactElement } from 'react';
import { laterText, timestampNote } from '../../core/verifier/portable/signature-words.js';
import { useEngagement } from '../app/engagement.js';
import type { Output } from '../bridge/call.js';
import { chooseFile, chooseSaveTarget, type PickedFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { ActionStatus, Button, Card, CopyButton, DropZone, IconButton, Notice, Text } from '../ui/index.js';

export function TimestampsCard({ hasReview }: { hasReview: boolean }): ReactElement {
  const { timestamps } = useEngagement().summary.outside;
  const action = useAction();
  const [saved, setSaved] = useState<Output<'outside.requestTimestamp'>>();
  const request = async (of: 'seal' | 'review'): Promise<void> => {
    const target = await chooseSaveTarget({ title: 'Save the request', defaultName: `${of}.tsq` });
    if (target) setSaved(await action.run('outside.requestTimestamp', { of, target: target.handle }));
  };
  const add = async (file: PickedFile | undefined): Promise<void> => {
    if (file && (await action.run('outside.addTimestamp', { file: file.handle }))) setSaved(undefined);
  };
  const actions = (
    <>
      <Button icon="save" onClick={() => request('seal')}>
        Request for the seal…
      </Button>
      <Button icon="save" disabled={!hasReview} onClick={() => request('review')}>
        Request for my review…
      </Button>
      <Button icon="plus" onClick={async () => add(await chooseFile({ title: "Choose the authority's reply" }))}>
        Add a reply…
      </Button>
    </>
  );
  return (
    <DropZone onDrop={([file]) => add(file)}>
      <Card title="Independent time" actions={actions}>
        <p className="muted">
          A timestamping authority can attest that the seal, or your review, existed by a certain time. Save a request,
          take it to an authority, and drop the reply here. The authority sees only a hash.
        </p>
        <ActionStatus action={action} />
        {saved && (
          <Notice title={`Saved ${saved.name}`}>
            <p>In its folder, run this with your authority&apos;s address in place of AUTHORITY_URL:</p>
            <div className="row">
              <code className="outside-command grow">
                <Text>{saved.command}</Text>
              </code>
              <CopyButton text={saved.command} label="Copy the command" />
            </div>
          </Notice>
        )}
        {timestamps.map((report) => (
          <div key={report.path} className="row">
            <div className="grow stack tight">
              <Notice tone={timestampNote(report).tone}>{timestampNote(report).text}</Notice>
              {report.later && <Notice tone="warn">{laterText(report)}</Notice>}
            </div>
            <IconButton
              icon="trash"
              label="Remove this timestamp"
              onClick={() => action.run('outside.removeTimestamp', { name: report.path.split(/[\\/]/).at(-1)! })}
            />
          </div>
        ))}
      </Card>
    </DropZone>
  );
}
