// The main process's end of the engine: starts it, passes requests on, and notices when it dies.
import { fileURLToPath } from 'node:url';
import { app, utilityProcess, type UtilityProcess } from 'electron';
import type { FromEngine, Host, Reply, ToEngine, WindowEvent } from '../ipc/messages.js';
import { replyWith } from '../ipc/reply.js';

const STOP_GRACE_MS = 3000;
const CLOSE_GRACE_MS = 20_000;
const STOPPED: Reply = {
  ok: false,
  code: 'engine-stopped',
  message: 'The background process stopped before it could answer.',
};

export class EngineProcess {
  private child: UtilityProcess | undefined;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private stopping = false;

  constructor(
    private readonly host: Host,
    private readonly notify: (event: WindowEvent) => void,
  ) {}

  /** Starts it unless it is running. After a crash, the next request starts a new one. */
  start(): UtilityProcess {
    if (this.child) return this.child;
    const script = fileURLToPath(new URL('../engine/engine.js', import.meta.url));
    const child = utilityProcess.fork(script, [app.getPath('userData')], { serviceName: 'Tieout engine' });
    child.on('message', (message: FromEngine) => void this.receive(message));
    child.once('exit', () => {
      this.child = undefined;
      if (!this.stopping) this.notify({ type: 'engine-stopped' });
      this.stopping = false;
      for (const answer of this.waiting.values()) answer(STOPPED);
      this.waiting.clear();
    });
    return (this.child = child);
  }

  request(id: number, name: string, input: unknown): Promise<Reply> {
    this.start();
    return new Promise((resolve) => {
      const watchdog = name === 'bundle.close' ? setTimeout(() => this.kill(), CLOSE_GRACE_MS) : undefined;
      this.waiting.set(id, (reply) => {
        clearTimeout(watchdog);
        resolve(reply);
      });
      this.send({ type: 'request', id, name, input });
    });
  }

  /** Has it begin to open a bundle that the page, which is still starting, is going to ask for. */
  openAhead(path: string): void {
    this.send({ type: 'open-ahead', path });
  }

  cancel(id: number): void {
    if (this.waiting.has(id)) this.send({ type: 'cancel', id });
  }

  /** For an engine that a hostile file has tied up. The window is told, as after a crash. */
  kill(): void {
    const pid = this.child?.pid;
    try {
      if (pid !== undefined) process.kill(pid, 'SIGKILL');
    } catch {
      // It ended by itself a moment ago.
    }
  }

  /** Lets it remove its private copies, and kills it if it is stuck. */
  async stop(): Promise<void> {
    const { child } = this;
    if (!child) return;
    this.stopping = true;
    const timer = setTimeout(() => this.kill(), STOP_GRACE_MS);
    this.send({ type: 'stop' });
    await new Promise((resolve) => child.once('exit', resolve));
    clearTimeout(timer);
  }

  private send(message: ToEngine): void {
    this.child?.postMessage(message);
  }

  private async receive(message: FromEngine): Promise<void> {
    if (message.type === 'reply') {
      this.waiting.get(message.id)?.(message.reply);
      this.waiting.delete(message.id);
    } else if (message.type === 'host') {
      const reply = await replyWith(() => this.host[message.method](message.argument));
      this.send({ type: 'host-reply', id: message.id, reply });
    } else {
      this.notify(message);
    }
  }
}
