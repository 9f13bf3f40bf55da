import type { ReactElement } from 'react';
import type { TodoItem, TodoTarget } from '../../core/verifier/report-types.js';
import { useNavigation, type Navigation } from '../app/navigation.js';
import { SCREENS } from '../app/screens.js';
import { Text } from '../ui/index.js';

/** Brings a card of the overview into view, and gives the keyboard to a button in it. */
function reveal(selector: string): HTMLElement | null {
  const button = document.querySelector<HTMLElement>(selector);
  button?.scrollIntoView({ block: 'center' });
  button?.focus();
  return button;
}

function goTo(target: TodoTarget, { go, showRecords, showScreen }: Navigation): unknown {
  switch (target.type) {
    case 'errors':
      return go({ list: 'findings', severity: 'error' });
    case 'signer':
      return reveal('.overview-top > :not(.verdict) .button:not(.icon-only)')?.click();
    case 'omitted':
      return reveal('.omitted-list .button');
    case 'matter':
      return reveal(`[data-matter="${CSS.escape(`${target.kind}:${target.key}`)}"] .button`)?.click();
    case 'items':
      return target.kind === 'records'
        ? showRecords({ filter: { statuses: [target.status] }, conclusion: 'unreviewed' })
        : showScreen(SCREENS.find(({ kind }) => kind === target.kind)?.name ?? 'evidence');
    case 'source':
      return go({ list: 'sources', address: target.address });
    case 'sample':
      return showScreen('sampling');
    case 'review-notes':
      return showScreen('reviews');
    case 'exceptions':
    case 'reviews':
    case 'compare':
    case 'outside':
      return showScreen(target.type);
  }
}

export function LeftToDo({ items }: { items: readonly TodoItem[] }): ReactElement {
  const navigation = useNavigation();
  return (
    <div>
      <h2>Left to do</h2>
      <ul className="left-to-do" aria-label="Left to do">
        {items.map(({ text, target }, at) => (
          <li key={at}>
            {target ? (
              <button type="button" className="link" onClick={() => goTo(target, navigation)}>
                <Text>{text}</Text>
              </button>
            ) : (
              <Text>{text}</Text>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
