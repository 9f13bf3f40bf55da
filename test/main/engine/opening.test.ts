import { describe, expect, it, vi } from 'vitest';
import { Opening } from '../../../main/engine/opening.js';

function start() {
  const job = {};
  const opening = new Opening(
    'bundle',
    (work) => new Promise((resolve, reject) => Object.assign(job, { work, resolve, reject })),
  );
  return { opening, job };
}

describe('a bundle that is opened ahead', () => {
  it('reports its progress and its result to whoever takes it', async () => {
    const { opening, job } = start();
    const [onProgress, examination] = [vi.fn(), {}];
    job.work.onProgress('unheard');
    const taken = opening.take({ onProgress });
    job.work.onProgress('heard');
    job.resolve(examination);
    expect(await taken).toBe(examination);
    expect(onProgress.mock.calls).toEqual([['heard']]);
  });

  it('keeps a fault for them', async () => {
    const { opening, job } = start();
    job.reject(new Error('Not a bundle.'));
    await new Promise(setImmediate);
    await expect(opening.take({})).rejects.toThrow('Not a bundle.');
  });

  it('is cancelled by them', () => {
    const { opening, job } = start();
    const stop = new AbortController();
    void opening.take({ signal: stop.signal });
    expect(job.work.signal.aborted).toBe(false);
    stop.abort();
    expect(job.work.signal.aborted).toBe(true);
  });

  it('is closed if nobody wants it, so that no private copy stays behind', async () => {
    const { opening, job } = start();
    const close = vi.fn();
    const dropped = opening.drop();
    job.resolve({ close });
    await dropped;
    expect(close).toHaveBeenCalledOnce();
  });
});
