import { readFileSync } from 'node:fs';
import { readSteps } from '../../scripts/image/dockerfile.js';

const dockerfile = readFileSync('Dockerfile', 'utf8');

it("reads the image's two stages", () => {
  expect(readSteps(dockerfile).filter(({ keyword }) => keyword === 'FROM')).toHaveLength(2);
});

it.each([
  'ADD a.tgz /app',
  'ARG VERSION',
  'FROM alpine',
  'COPY --chown=node a b',
  'COPY *.json ./',
  'COPY ../a b',
  'RUN apt-get update',
  'RUN npm ci > log',
  'RUN npm install -g a',
  'RUN install --target-directory=/a b',
  'RUN --mount=type=cache npm ci',
  'ENV A=$B',
  'USER root',
  'CMD node main.js',
  'HEALTHCHECK NONE',
])('refuses to pass over %s', (line) => {
  expect(() => readSteps(`${dockerfile}${line}\n`)).toThrow(`does not understand this instruction: ${line}`);
});
