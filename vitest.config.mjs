import { defineConfig } from 'vitest/config';

// Timeouts only catch a hang; speed is measured by `npm run bench`.
const limits = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{e2e,real,install,wine}/**'], ...limits },
      },
      { test: { name: 'real', include: ['test/real/**/*.test.ts'], ...limits } },
      { test: { name: 'window', include: ['test/e2e/**/*.test.ts'], ...limits } },
      { test: { name: 'install', include: ['test/install/*.test.ts'], ...limits } },
      { test: { name: 'wine', include: ['test/wine/*.test.ts'], ...limits } },
    ],
  },
});
