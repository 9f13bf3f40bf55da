import type { ComponentType } from 'react';
import { CompareScreen } from '../compare/compare-screen.js';
import { EnrichmentsScreen } from '../enrichments/enrichments-screen.js';
import { EvidenceScreen } from '../evidence/evidence-screen.js';
import { ExceptionsScreen } from '../exceptions/exceptions-screen.js';
import { MappingsScreen } from '../mappings/mappings-screen.js';
import { OutsideScreen } from '../outside/outside-screen.js';
import { OverviewScreen } from '../overview/overview-screen.js';
import { ProvenanceScreen } from '../provenance/provenance-screen.js';
import { ReviewsScreen } from '../reviews/reviews-screen.js';
import { RunsScreen } from '../runs/runs-screen.js';
import { SamplingScreen } from '../sampling/sampling-screen.js';
import { SourcesScreen } from '../sources/sources-screen.js';
import type { IconName } from '../ui/index.js';
import { WorkpapersScreen } from '../workpapers/workpapers-screen.js';
import type { Engagement } from './engagement.js';

export type ScreenName =
  | 'overview'
  | 'evidence'
  | 'sources'
  | 'mappings'
  | 'provenance'
  | 'runs'
  | 'enrichments'
  | 'sampling'
  | 'exceptions'
  | 'compare'
  | 'outside'
  | 'reviews'
  | 'workpapers';

export interface Screen {
  readonly name: ScreenName;
  readonly title: string;
  readonly icon: IconName;
  readonly component: ComponentType;
  /** Usable while verification runs. */
  readonly isEarly?: boolean;
  /** Offered only if the bundle holds this kind of evidence. */
  readonly kind?: string;
  /** Not offered for a proof or a ledger. */
  readonly needsBundle?: boolean;
}

export const SCREENS: readonly Screen[] = [
  { name: 'overview', title: 'Overview', icon: 'shield', component: OverviewScreen, isEarly: true },
  { name: 'evidence', title: 'Evidence', icon: 'list', component: EvidenceScreen, isEarly: true },
  { name: 'sources', title: 'Sources', icon: 'document', component: SourcesScreen },
  { name: 'mappings', title: 'Mappings', icon: 'table', component: MappingsScreen },
  { name: 'provenance', title: 'Row provenance', icon: 'hash', component: ProvenanceScreen, kind: 'row-provenance' },
  { name: 'runs', title: 'Runs', icon: 'graph', component: RunsScreen, kind: 'manifests' },
  { name: 'enrichments', title: 'AI enrichment', icon: 'chart', component: EnrichmentsScreen, kind: 'enrichments' },
  { name: 'sampling', title: 'Sampling', icon: 'filter', component: SamplingScreen, needsBundle: true },
  { name: 'exceptions', title: 'Exceptions', icon: 'flag', component: ExceptionsScreen, needsBundle: true },
  { name: 'compare', title: 'Compare', icon: 'clock', component: CompareScreen, needsBundle: true },
  { name: 'outside', title: 'Outside', icon: 'target', component: OutsideScreen, needsBundle: true },
  { name: 'reviews', title: 'Reviews', icon: 'pen', component: ReviewsScreen, needsBundle: true },
  { name: 'workpapers', title: 'Workpapers', icon: 'save', component: WorkpapersScreen },
];

export function screensFor({ summary, finished }: Engagement): Screen[] {
  return SCREENS.filter(
    ({ kind, needsBundle }) =>
      (!kind || (finished && kind in summary.kinds)) && (!needsBundle || summary.type === 'bundle'),
  );
}
