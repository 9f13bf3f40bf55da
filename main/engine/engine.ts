// The utility process. It owns core, SQLite and the user's key, so nothing slow or secret is in the window.
import type { Progress, Work } from '../../core/platform/work.js';
import type { FromEngine, Reply, ToEngine } from '../ipc/messages.js';
import { failure, replyWith } from '../ipc/reply.js';
import type { AskHost, Context } from './context.js';
import { FEATURES } from './features.js';
import { Session, loadVerifier } from './session.js';

const PROGRESS_INTERVAL_MS = 80;

const port = process.parentPort;
const send = (message: FromEngine): void => port.postMessage(message);
const running = new Map<number, AbortController>();
const hostCalls = new Map<number, (reply: Reply) => void>();
let lastHostCall = 0;

const askHost: AskHost = (method, argument = '') =>
  new Promise((resolve, reject) => {
    hostCalls.set(++lastHostCall, (reply) =>
      reply.ok ? resolve(reply.value as never) : reject(new Error(reply.message)),
    );
    send({ type: 'host', id: lastHostCall, method, argument });
  });

const session = new Session(process.argv[2], askHost, () => send({ type: 'changed' }));

function workFor(id: number): Work {
  const controller = new AbortController();
  running.set(id, controller);
  let reportedAt = -Infinity;
  const onProgress = (progress: Progress): void => {
    if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    send({ type: 'progress', id, progress });
  };
  return { signal: controller.signal, onProgress };
}

/** The main process has checked `name` and `input` against the contract. */
async function answer(id: number, name: string, input: unknown): Promise<void> {
  const context: Context = {
    work: workFor(id),
    userData: session.userData,
    session,
    engagement: () => session.engagement(),
    signer: () => session.identity.signer(),
  };
  const reply = await replyWith(async () => {
    const { handlers } = await FEATURES[name.split('.')[0] as keyof typeof FEATURES]();
    return (handlers as Record<string, (input: never, context: Context) => unknown>)[name](input as never, context);
  });
  running.delete(id);
  try {
    send({ type: 'reply', id, reply });
  } catch (error) {
    send({ type: 'reply', id, reply: failure(error) });
  }
}

async function stop(): Promise<void> {
  for (const controller of running.values()) controller.abort();
  await Promise.allSettled([session.close(), session.dropAhead()]).finally(() => process.exit(0));
}

// Loaded while the window is still starting. A fault is reported by the request that needs them.
Promise.all([FEATURES.bundle(), loadVerifier()]).catch(() => {});

port.on('message', ({ data }: { data: ToEngine }) => {
  switch (data.type) {
    case 'request':
      return void answer(data.id, data.name, data.input);
    case 'cancel':
      return running.get(data.id)?.abort();
    case 'host-reply':
      hostCalls.get(data.id)?.(data.reply);
      return void hostCalls.delete(data.id);
    case 'open-ahead':
      return session.openAhead(data.path);
    case 'stop':
      return void stop();
  }
});
