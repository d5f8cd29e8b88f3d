import { defineConfig } from 'vite';

const server = 'http://127.0.0.1:8080';

export default defineConfig({
  base: '/console/',
  build: { outDir: '../dist/console', emptyOutDir: true, assetsInlineLimit: 0, license: { fileName: 'LICENSES.md' } },
  server: { proxy: { '/graphql': server, '/auth': server, '/exports': server, '/imports': server, '/images': server } },
});
