import { crawlerCard } from '../../answers/crawlerCard';
import { identify } from '../../answers/identify';
import { directiveCard } from '../../answers/lineCard';
import { PLAIN } from '../../answers/style';
import { findCrawler } from '../../crawlers/catalogue';
import { isRecognised } from '../../crawlers/recognised';
import { meaningOfName } from '../../syntax/directives';
import { INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../../syntax/limits';
import { isName, WILDCARD } from '../../syntax/tokens';
import { Failure, FINE, readArguments, type Command } from '../command';
import { readBytes, readRobots, STDIN } from '../files';
import { printLines } from '../output';

export const run: Command = async (args) => {
  const { values, positionals } = readArguments(args, { file: { type: 'string' } });
  const typed = positionals.join(' ');
  const subject = (
    typed === STDIN ? (await readBytes(STDIN, MAX_INPUT_BYTES, INPUT_TOO_LARGE)).toString('utf8') : typed
  ).trim();
  if (subject === '') throw new Failure('Give a token, a user-agent string or a log line.');
  if (/[\r\n]/.test(subject)) throw new Failure('Give one log line at a time.');
  const analysis = values.file === undefined ? undefined : (await readRobots(values.file)).analysis;

  const { directive } = meaningOfName(subject);
  const isToken =
    subject === WILDCARD ||
    findCrawler(subject) !== undefined ||
    isRecognised(subject) ||
    (isName(subject) && !subject.includes(' '));
  const text = directive
    ? directiveCard(directive, PLAIN)
    : isToken
      ? crawlerCard(subject, analysis, PLAIN)
      : identify(subject, analysis, PLAIN);
  printLines(text.split('\n'));
  return FINE;
};
