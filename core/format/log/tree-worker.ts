import { workerData } from 'node:worker_threads';
import { SqliteLog, openUntrusted } from './sqlite-log.js';
import { doNextTask, type TreeTasks } from './tree-tasks.js';

const tasks = workerData as TreeTasks;
const db = openUntrusted(tasks.path);
try {
  const log = new SqliteLog(db);
  while (doNextTask(tasks, db, log));
} finally {
  db.close();
}
