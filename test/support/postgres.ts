import { spawnSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { lacksPeer } from './workspace.js';

const DEBIAN = '/usr/lib/postgresql';

function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...versions.map((version) => join(DEBIAN, version, 'bin')), ...process.env.PATH.split(delimiter)];
  const found = folders.find((folder) => ['initdb', 'pg_ctl', 'psql'].every((name) => existsSync(join(folder, name))));
  return found && dirname(realpathSync(join(found, 'initdb')));
}

export const lacksPostgres = () => lacksPeer('PostgreSQL (initdb, pg_ctl and psql)', findPrograms() !== undefined);

function run(program, args, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8', ...options });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return stdout;
}

/** PostgreSQL refuses to run as root. */
function serverAccount() {
  if (process.getuid() !== 0) return {};
  return { uid: Number(run('id', ['-u', 'postgres'])), gid: Number(run('id', ['-g', 'postgres'])) };
}

/**
 * Starts a throw-away cluster that listens only on a Unix socket in its own temporary folder.
 * Call it in `beforeAll`, and `stop` in `afterAll`. With `env`, a plain `psql` reaches this cluster and no other.
 */
export function startPostgres() {
  const programs = findPrograms();
  const folder = mkdtempSync(join(tmpdir(), 'tieout-pg-'));
  const data = join(folder, 'data');
  const account = serverAccount();
  if (account.uid !== undefined) chownSync(folder, account.uid, account.gid);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PG'))),
    PATH: `${programs}${delimiter}${process.env.PATH}`,
    PGHOST: folder,
    PGUSER: 'postgres',
    PGDATABASE: 'postgres',
    PGTZ: 'UTC',
    PGCLIENTENCODING: 'UTF8',
  };
  const server = (name, ...args) => run(join(programs, name), args, { ...account, env, cwd: folder });
  const remove = () => rmSync(folder, { recursive: true, force: true });
  try {
    server('initdb', '-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync');
    const settings = `-c listen_addresses='' -c unix_socket_directories='${folder}' -c fsync=off`;
    server('pg_ctl', 'start', '-w', '-D', data, '-l', join(folder, 'server.log'), '-o', settings);
  } catch (error) {
    remove();
    throw error;
  }
  return {
    env,
    /** Runs a script, stopping at its first error, and gives the rows unaligned. `\copy` writes into `cwd`. */
    psql(script, { cwd = folder, variables = {} } = {}) {
      const assigned = Object.entries({ ON_ERROR_STOP: 1, ...variables }).map(([name, value]) => `-v${name}=${value}`);
      return run(join(programs, 'psql'), ['-XqAt', ...assigned], { env, cwd, input: script }).trimEnd();
    },
    stop() {
      try {
        server('pg_ctl', 'stop', '-w', '-D', data, '-m', 'immediate');
      } finally {
        remove();
      }
    },
  };
}
