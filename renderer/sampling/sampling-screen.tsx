import type { ReactElement } from 'react';
import type { Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { Card, EmptyState, Loaded, Page } from '../ui/index.js';
import { PlanForm } from './plan-form.js';
import { SampleCard } from './sample-card.js';
import './sampling.css';

function Samples({ samples, isCompared }: Output<'sampling.list'>): ReactElement {
  return (
    <Loaded request={useRequest('sampling.populations', {}, { live: false })}>
      {(populations) =>
        populations.total === 0 ? (
          <EmptyState icon="target" title="No records to draw from">
            Samples are drawn from stamped records, and this bundle has none.
          </EmptyState>
        ) : (
          <div className="sampling-layout">
            <PlanForm populations={populations} isCompared={isCompared} />
            <div className="stack">
              {samples.map((sample) => (
                <SampleCard key={`${sample.draw.at} ${sample.draw.link}`} {...sample} />
              ))}
              {samples.length === 0 && (
                <Card>
                  <EmptyState icon="target" title="No sample yet">
                    Draw one, then sign off or raise an exception on each of its records. The conclusion appears here.
                  </EmptyState>
                </Card>
              )}
            </div>
          </div>
        )
      }
    </Loaded>
  );
}

export function SamplingScreen(): ReactElement {
  const request = useRequest('sampling.list', {});
  return (
    <Page title="Sampling" lead="Examine a random sample by eye, to estimate how many of all the records may be wrong.">
      <Loaded request={request}>
        {(list) =>
          !list.isSound ? (
            <EmptyState icon="error" title="This bundle cannot be sampled">
              It is damaged or its seal is not good. Ask for another copy.
            </EmptyState>
          ) : (
            <Samples {...list} />
          )
        }
      </Loaded>
    </Page>
  );
}
