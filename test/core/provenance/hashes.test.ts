import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { eventSetDigest, outputRowId, sortEvents } from '../../../core/format/provenance/hashes.js';
import { eventsTable, provenanceLedger, row } from '../../support/provenance.js';
import { projectRoot } from '../../support/workspace.js';

const vectors = JSON.parse(readFileSync(join(projectRoot, 'test/fixtures/hashes.json'), 'utf8'));
const ORDERS = {
  bigint: 'numeric',
  uuid: 'bytewise',
  'text collate "C"': 'bytewise',
  'text collate "en-US-x-icu"': 'collated',
};

describe.each(vectors.event_sets)("PostgreSQL's event set over $column", (vector) => {
  const { column, ids, count, set_hash: setHash, checksum } = vector;
  const order = ORDERS[column];

  it('is what the library makes', () => {
    expect(eventSetDigest(ids, order)).toEqual({ count, setHash, checksum, order });
  });

  it('verifies from unsorted ids, naming the order', async () => {
    const { add, check } = provenanceLedger();
    await add([row('r1', 'a', '', { setHash, count, checksum })], { events: eventsTable(['a', ids.join()]) });
    expect((await check()).rows).toMatchObject([{ status: 'verified', order }]);
  });
});

it.each(vectors.output_row_ids)('makes the output row id of $keys', ({ keys, output_row_id }) => {
  expect(outputRowId(keys)).toBe(output_row_id);
});

it('sorts numbers by value and text by bytes, unless told', () => {
  expect(eventSetDigest([7, 7n, 3])).toMatchObject({ order: 'numeric', setHash: 'd85671d649d5b5eeb48e034da3de3eed' });
  expect(eventSetDigest(['10', '9']).order).toBe('bytewise');
  expect(sortEvents(['\u{1f600}', '\uff5e', 'é', 'z'], 'bytewise')).toEqual(['z', 'é', '\uff5e', '\u{1f600}']);
  const close = ['-0.10000000000000000002', '-0.10000000000000000001', '1.5', '10'];
  expect(sortEvents(close.toReversed(), 'numeric')).toEqual(close);
  expect(sortEvents(['a-c', 'ab'], 'collated-ignoring-punctuation')).toEqual(['ab', 'a-c']);
});

it('refuses what it could only hash wrongly', () => {
  expect(() => eventSetDigest([2 ** 53])).toThrow(expect.objectContaining({ code: 'inexact-number' }));
  expect(() => eventSetDigest(['a'], 'numeric')).toThrow(expect.objectContaining({ code: 'event-order' }));
});
