import { defineConfig } from 'vitest/config';

// Timeouts only catch a hang; speed is measured by `npm run bench`.
const limits = { testTimeout: 180_000, hookTimeout: 180_000 };

// They start many processes, or read scans.
const slow = [
  'test/faults/*.test.ts',
  'test/core/release-1-surface.test.ts',
  'test/core/audit/pages/read-scans.test.ts',
  'test/trust/{hostile,tamper-bundle}.test.ts',
];

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{e2e,real,install,wine}/**', ...slow],
          ...limits,
        },
      },
      { test: { name: 'slow', include: slow, ...limits } },
      { test: { name: 'real', include: ['test/real/**/*.test.ts'], ...limits } },
      { test: { name: 'window', include: ['test/e2e/**/*.test.ts'], ...limits } },
      { test: { name: 'install', include: ['test/install/*.test.ts'], ...limits } },
      { test: { name: 'wine', include: ['test/wine/*.test.ts'], ...limits } },
    ],
  },
});
