import { useState, type ReactElement } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import { agrees, resultText } from '../../core/verifier/portable/copy-words.js';
import { useEngagement } from '../app/engagement.js';
import { call, type Input, type Output } from '../bridge/call.js';
import type { PickedFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { useIdentity } from '../identity/identity.js';
import { LateReasonField } from '../reviews/signing-dialog.js';
import {
  Button,
  Dialog,
  ErrorNotice,
  Notice,
  ProgressBar,
  SelectField,
  Text,
  TextField,
  shortHash,
} from '../ui/index.js';
import { Differences } from './differences.js';
import { NO_CHOICES, TableChoices, type Choices } from './table-choices.js';

type CopyRequest = Input<'outside.compare'>['request'];

interface Subject {
  readonly name: string;
  readonly label: string;
  readonly request: CopyRequest;
}

function subjectsOf({ sources, mappings, populations }: Output<'outside.subjects'>): Subject[] {
  const files = (of: 'source' | 'mapping', all: typeof sources): Subject[] =>
    all.map(({ name, address }) => {
      const isShared = all.some((other) => other.name === name && other.address !== address);
      return {
        name,
        label: `The ${of} ${name}${isShared ? ` (${shortHash(address)})` : ''}`,
        request: { of, sealed: address },
      };
    });
  return [
    ...files('source', sources),
    ...populations.map((each): Subject => ({
      name: '',
      label: `The population ${each.dataset}.${each.field}`,
      request: { of: 'population', ...each },
    })),
    ...files('mapping', mappings),
  ];
}

function withChoices(request: CopyRequest, choices: Choices): CopyRequest {
  const [sheet, id, rawColumn, targetColumn] = [choices.sheet, choices.id, choices.raw, choices.target].map(
    (each) => each || undefined,
  );
  if (request.of === 'mapping') return { ...request, sheet, rawColumn, targetColumn };
  return request.of === 'source'
    ? request
    : { ...request, sheet, idColumns: id ? [id] : [], loose: choices.matching === 'loose' };
}

interface CompareDialogProps {
  readonly file: PickedFile;
  readonly isLate: boolean;
  readonly onClose: () => void;
}

/** Shows what a comparison finds before anything is signed. */
export function CompareDialog({ file, isLate, onClose }: CompareDialogProps): ReactElement {
  const { id: engagement } = useEngagement();
  const { ensureIdentity } = useIdentity();
  const action = useAction();
  const [chosen, setChosen] = useState<string>();
  const [choices, setChoices] = useState(NO_CHOICES);
  const [origin, setOrigin] = useState('');
  const [lateReason, setLateReason] = useState('');
  const offered = useRequest('outside.subjects', {}, { live: false });
  const subjects = offered.data ? subjectsOf(offered.data) : [];
  const subject = subjects.find(({ label, name }) => (chosen === undefined ? name === file.name : label === chosen));
  const input = subject ? { file: file.handle, request: withChoices(subject.request, choices) } : null;
  const { data, loading, progress, error } = useRequest('outside.compare', input, { live: false });
  const comparison = loading ? undefined : data;

  const sign = async (): Promise<void> => {
    const signed = await action.attempt(
      async () =>
        comparison &&
        (await ensureIdentity()) &&
        call('outside.sign', { engagement, comparison: comparison.id, origin, lateReason }),
    );
    if (signed) onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" icon="pen" disabled={!comparison || action.busy}>
        Sign into my review
      </Button>
    </>
  );
  return (
    <Dialog title={`Compare ${visible(file.name)}`} wide onClose={onClose} onSubmit={sign} actions={actions}>
      <SelectField
        label="Compare it with"
        value={subject?.label ?? ''}
        options={[
          { value: '', label: 'Choose…' },
          ...subjects.map(({ label }) => ({ value: label, label: visible(label) })),
        ]}
        onChange={setChosen}
      />
      {subject && subject.request.of !== 'source' && (
        <TableChoices file={file} of={subject.request.of} value={choices} onChange={setChoices} />
      )}
      {loading && <ProgressBar progress={progress} />}
      <ErrorNotice error={offered.error ?? error} />
      {comparison && (
        <>
          <Notice tone={agrees(comparison) ? 'good' : 'warn'} title={resultText(comparison)}>
            <Text>{comparison.method}</Text>
          </Notice>
          <Differences comparison={comparison} />
          <TextField
            label="Where and how you got it"
            hint="Signed with the result. A file that came through the client proves nothing."
            required
            value={origin}
            onChange={setOrigin}
          />
          {isLate && <LateReasonField value={lateReason} onChange={setLateReason} />}
        </>
      )}
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
