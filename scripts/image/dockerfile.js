// Reads a Dockerfile as a list of steps. Whatever the check could not carry out as Docker would is an error.
import { DockerfileParser } from 'dockerfile-ast';

/** A word that no shell, and no Docker, would expand or split. */
const PLAIN = /^[\w@%+=:,./-]+$/;

const NPM_COMMANDS = ['ci', 'run', 'prune'];

/** Whether a command writes only in its folder, or to paths that are words of their own. */
const staysInside = ([program, ...words]) =>
  (program === 'npm' ? NPM_COMMANDS.includes(words[0]) : ['install', 'chmod', 'ln'].includes(program)) &&
  !words.some((word) => /^-.*\//.test(word));

function must(isSo) {
  if (!isSo) throw new Error('not understood');
}

function wordsOf(text) {
  const words = text.trim().split(/\s+/);
  must(!words[0].startsWith('-'));
  must(words.every((word) => PLAIN.test(word) && !word.split('/').includes('..')));
  return words;
}

function oneWord(text) {
  const [word, ...more] = wordsOf(text);
  must(more.length === 0);
  return word;
}

function argumentList(text) {
  const list = JSON.parse(text);
  must(Array.isArray(list) && list.every((word) => typeof word === 'string'));
  return list;
}

const READERS = {
  FROM(text) {
    const [, name] = /^node:[\w.-]+(?: AS (\w+))?$/.exec(text);
    return { name };
  },
  COPY(text) {
    const [, stage, paths] = /^(?:--from=(\w+) )?(.*)$/.exec(text);
    const sources = wordsOf(paths);
    const target = sources.pop();
    must(sources.length === 1 || (sources.length > 1 && target.endsWith('/')));
    return { stage, sources, target };
  },
  RUN(text) {
    const commands = text.split('&&').map(wordsOf);
    must(commands.every(staysInside));
    return { commands };
  },
  ENV(text) {
    const pairs = wordsOf(text).map((pair) => /^(\w+)=(.*)$/.exec(pair).slice(1));
    return { variables: Object.fromEntries(pairs) };
  },
  USER(text) {
    must(text === 'node');
    return {};
  },
  HEALTHCHECK(text) {
    const [, command] = /^(?:--(?:interval|timeout|start-period|retries)=\w+ +)*CMD (.*)$/.exec(text);
    return { command: argumentList(command) };
  },
  WORKDIR: (text) => ({ path: oneWord(text) }),
  VOLUME: (text) => ({ path: oneWord(text) }),
  EXPOSE: (text) => ({ port: oneWord(text) }),
  ENTRYPOINT: (text) => ({ command: argumentList(text) }),
  CMD: (text) => ({ command: argumentList(text) }),
};

export function readSteps(dockerfile) {
  return DockerfileParser.parse(dockerfile)
    .getInstructions()
    .map((instruction) => {
      const keyword = instruction.getKeyword();
      const text = instruction
        .getTextContent()
        .slice(keyword.length)
        .replace(/\s*\\\n\s*/g, ' ')
        .trim();
      try {
        return { keyword, ...READERS[keyword](text) };
      } catch {
        throw new Error(`The check does not understand this instruction: ${keyword} ${text}`);
      }
    });
}
