// What each request answers, inferred from its handler.
import type { DesktopHandlers } from '../desktop/desktop-handlers.js';
import type { FEATURES } from '../engine/features.js';
import type { RequestName } from './contract.js';

type HandlerSets = Awaited<ReturnType<(typeof FEATURES)[keyof typeof FEATURES]>>['handlers'] | DesktopHandlers;
type AnswerIn<Set, Name extends string> =
  Set extends Record<Name, (...args: never[]) => infer Answer> ? Awaited<Answer> : never;

export type Output<Name extends RequestName> = AnswerIn<HandlerSets, Name>;
