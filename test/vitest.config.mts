import { defineConfig } from 'vitest/config';

// No test changes a module, so files can share one process and its compiled code.
export default defineConfig({ test: { testTimeout: 60_000, hookTimeout: 60_000, isolate: false, maxWorkers: '100%' } });
