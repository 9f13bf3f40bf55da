// Everything that the window may ask for. A request is named `feature.action`; each feature has its own file.
import type { z } from 'zod';
import { TieoutError } from '../../core/platform/errors.js';
import { analystRequests } from './contracts/analyst.js';
import { bundleRequests } from './contracts/bundle.js';
import { compareRequests } from './contracts/compare.js';
import { conclusionsRequests } from './contracts/conclusions.js';
import { desktopRequests } from './contracts/desktop.js';
import { enrichmentsRequests } from './contracts/enrichments.js';
import { exceptionsRequests } from './contracts/exceptions.js';
import { identityRequests } from './contracts/identity.js';
import { mapsRequests } from './contracts/maps.js';
import { outsideRequests } from './contracts/outside.js';
import { pagesRequests } from './contracts/pages.js';
import { proofRequests } from './contracts/proof.js';
import { provenanceRequests } from './contracts/provenance.js';
import { recordsRequests } from './contracts/records.js';
import { reviewsRequests } from './contracts/reviews.js';
import { runsRequests } from './contracts/runs.js';
import { samplingRequests } from './contracts/sampling.js';
import { trustRequests } from './contracts/trust.js';
import { viewersRequests } from './contracts/viewers.js';
import { workpapersRequests } from './contracts/workpapers.js';

const requests = {
  ...analystRequests,
  ...bundleRequests,
  ...compareRequests,
  ...conclusionsRequests,
  ...desktopRequests,
  ...enrichmentsRequests,
  ...exceptionsRequests,
  ...identityRequests,
  ...mapsRequests,
  ...outsideRequests,
  ...pagesRequests,
  ...proofRequests,
  ...provenanceRequests,
  ...recordsRequests,
  ...reviewsRequests,
  ...runsRequests,
  ...samplingRequests,
  ...trustRequests,
  ...viewersRequests,
  ...workpapersRequests,
};

export type RequestName = keyof typeof requests;
export type Input<Name extends RequestName> = z.input<(typeof requests)[Name]>;

export function parseRequest(name: unknown, input: unknown): { name: RequestName; input: unknown } {
  if (typeof name !== 'string' || !Object.hasOwn(requests, name)) {
    throw new TieoutError('bad-request', 'The window made a request that does not exist.');
  }
  const parsed = (requests[name as RequestName] as z.ZodType).safeParse(input);
  if (!parsed.success) {
    throw new TieoutError(
      'bad-request',
      `The request ${name} was refused. ${parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`).join(' ')}`,
    );
  }
  return { name: name as RequestName, input: parsed.data };
}
