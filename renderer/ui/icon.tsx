import type { ReactElement } from 'react';

const CIRCLE = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z';
const SHEET = 'M9 1.75H3.5v12.5h9V5.25L9 1.75Zm0 0v3.5h3.5';

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  check: 'm3 8.5 3.25 3.25L13 4.75',
  cross: 'm4 4 8 8m0-8-8 8',
  question: `${CIRCLE}M6.2 6.4a1.85 1.85 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2M8 11.3v.1`,
  info: `${CIRCLE}M8 7.5V11M8 5v.1`,
  warning: 'M8 2 1.5 13.5h13L8 2Zm0 4.5v3.25m0 1.9v.1',
  error: `${CIRCLE}m-2.2 4.05 4.4 4.4m0-4.4-4.4 4.4`,
  ban: `${CIRCLE}M3.6 3.6l8.8 8.8`,
  minus: `${CIRCLE}M5.25 8h5.5`,
  clock: `${CIRCLE}M8 4.5V8l2.25 1.5`,
  box: 'M2 3h12v3H2V3Zm1 3v7h10V6M6.5 8.75h3',
  pen: 'm10.75 2.25 3 3-7.5 7.5-3.75.75.75-3.75 7.5-7.5ZM9.25 3.75l3 3',
  flag: 'M3.5 14.25V2.5m0 .25h9l-2 3 2 3h-9',
  undo: 'M5.5 3 2.5 6l3 3m-3-3h7a3.75 3.75 0 0 1 0 7.5H7',
  shield: 'M8 1.75 2.75 3.5v4.25c0 3 2 5.25 5.25 6.5 3.25-1.25 5.25-3.5 5.25-6.5V3.5L8 1.75Z',
  key: 'M5 7.75a3 3 0 1 0 0 6 3 3 0 0 0 0-6Zm2.2.8L13.5 2.25M11.5 4.25l2 2',
  lock: 'M3.5 7.25h9v6.5h-9v-6.5Zm2 0V4.75a2.5 2.5 0 0 1 5 0v2.5',
  user: 'M8 2.25a2.75 2.75 0 1 0 0 5.5 2.75 2.75 0 0 0 0-5.5ZM2.75 14c.5-2.5 2.5-3.75 5.25-3.75s4.75 1.25 5.25 3.75',
  search: 'M7 2.25a4.75 4.75 0 1 0 0 9.5 4.75 4.75 0 0 0 0-9.5Zm3.5 8.25L14 14',
  filter: 'M2 3h12L9.5 8.5V13l-3-1.5v-3L2 3Z',
  copy: 'M5.75 5.75h8v8h-8v-8Zm4.5-2.25V2.25h-8v8H3.5',
  file: SHEET,
  document: `${SHEET}M5.75 8.5h4.5m-4.5 2.75h4.5`,
  folder: 'M1.75 3.25H6l1.5 1.75h6.75v8H1.75V3.25Z',
  table: 'M2 3h12v10H2V3Zm0 3.25h12M2 9.6h12M6.25 3v10',
  list: 'M5.5 4h8.5M5.5 8h8.5m-8.5 4h8.5M2.25 4h.1m-.1 4h.1m-.1 4h.1',
  save: 'M8 2v8m-3.25-3L8 10.25 11.25 7M2.5 11v2.75h11V11',
  dash: 'M3 8h10',
  frame: 'M2 5.5v-3h3m6 0h3v3m0 5v3h-3m-6 0H2v-3M5.5 8h5',
  target: 'M8 3.75a4.25 4.25 0 1 0 0 8.5 4.25 4.25 0 0 0 0-8.5ZM8 1.5V6m0 4v4.5M1.5 8H6m4 0h4.5',
  plus: 'M8 3v10M3 8h10',
  trash: 'M2.5 4.25h11m-7.5 0v-2h4v2m-6 0 .6 9.5h6.8l.6-9.5',
  refresh: 'M13.25 8a5.25 5.25 0 1 1-1.7-3.85l1.7 1.6m0-3.25v3.25H10',
  hash: 'M6.5 2 5 14m6-12L9.5 14M2.75 5.75H14m-12 4.5h11.25',
  arrow: 'M2.5 8h11M9.5 4l4 4-4 4',
  left: 'm10 3.5-4.5 4.5L10 12.5',
  up: 'M3.5 10 8 5.5l4.5 4.5',
  down: 'M3.5 6 8 10.5 12.5 6',
  graph: 'M1.75 6.25h3.5v3.5h-3.5v-3.5Zm9-4h3.5v3.5h-3.5v-3.5Zm0 8h3.5v3.5h-3.5v-3.5ZM5.25 8H8m2.75-4H8v8h2.75',
  chart: 'M2.25 2v11.75H14M5.5 11V8m3.25 3V4.5M12 11V6.5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 16 }: { name: IconName; size?: number }): ReactElement {
  return (
    <svg className="icon" width={size} height={size} viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        strokeWidth={size > 20 ? 1 : 1.5}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
