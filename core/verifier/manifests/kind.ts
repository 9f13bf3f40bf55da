import {
  ALIAS_KIND,
  EVENT_KIND,
  MANIFEST_KIND,
  OUTPUT_KIND,
  OWN_RUN_KIND,
  REFUSAL_KIND,
} from '../../format/manifests/entries.js';
import type { EvidenceKind } from '../kinds/kind.js';
import { RunsCheck } from './check.js';
import type { RunsResult } from './result.js';

export const manifestsKind: EvidenceKind<RunsResult> = {
  name: 'manifests',
  title: 'Runs',
  noun: ['run', 'runs'],
  entryKinds: [MANIFEST_KIND, OUTPUT_KIND, EVENT_KIND, ALIAS_KIND, REFUSAL_KIND, OWN_RUN_KIND],
  startCheck: (context) => new RunsCheck(context),
};
