import { expect, it } from 'vitest';
import { patch, requireText } from '../../../../core/sources/pdf/page/patch.js';

it('replaces a method, and refuses one that is gone or takes other arguments', () => {
  const target = { send: (one) => one };
  patch(target, { send: (one) => one + 1 });
  expect(target.send(1)).toBe(2);
  expect(() => patch(target, { flush() {} })).toThrow('no longer has the method flush');
  expect(() => patch(target, { send: (one, two) => one + two })).toThrow('no longer has the method send');
});

it('refuses a source that lacks a warning which is listened for', () => {
  expect(() => requireText('warn("Invalid stream")', ['Invalid stream'])).not.toThrow();
  expect(() => requireText('warn("Bad stream")', ['Invalid stream'])).toThrow('"Invalid stream"');
});
