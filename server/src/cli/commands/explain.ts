import { crawlerCard } from '../../reports/crawlerCard';
import { identify } from '../../reports/identify';
import { directiveCard } from '../../reports/lineCard';
import { commandFor } from '../../reports/traffic/steps';
import { PLAIN } from '../../reports/style';
import { findCrawler } from '../../crawlers/catalogue';
import { isRecognised } from '../../crawlers/recognised';
import { meaningOfName } from '../../syntax/directives';
import { INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../../syntax/limits';
import { isName, WILDCARD } from '../../syntax/tokens';
import * as schema from '../../config/schema';
import { asText, readBytes, STDIN, type Host } from '../../inputs/host';
import { UserError } from '../../userError';
import { command, FINE, single } from '../command';
import { readRobots } from '../files';
import { printLines } from '../output';

async function namesLog(host: Host, subject: string): Promise<boolean> {
  if (/^\S*[._]log([.-][\d-]+)?(\.gz)?$/i.test(subject)) return true;
  return (
    !findCrawler(subject) && /[./]/.test(subject) && (await host.stat(subject).catch(() => undefined))?.kind === 'file'
  );
}

export const explain = command({
  summary: 'Say what a crawler is, or which one a request claims to be',
  arguments: { '<subject...>': 'A token, a directive, a user-agent string or a log line; or - for standard input' },
  options: { file: single('FILE', 'Add what this robots.txt does to the crawler', schema.text) },
  examples: ['GPTBot --file robots.txt'],
  async run(words, options, host) {
    const typed = words.join(' ');
    const subject = (
      typed === STDIN ? asText(await readBytes(host, STDIN, MAX_INPUT_BYTES, INPUT_TOO_LARGE)) : typed
    ).trim();
    if (subject === '') throw new UserError('Give a token, a user-agent string or a log line.');
    if (subject.split(/[\r\n]+/).filter((line) => !line.startsWith('#')).length > 1)
      throw new UserError('Give one log line at a time. For a whole log, run "robotstxt traffic LOG".');
    if (await namesLog(host, subject))
      throw new UserError(`${subject} is the name of a file. For a whole log, run "robotstxt traffic ${subject}".`);
    const analysis = options.file === undefined ? undefined : (await readRobots(host, options.file)).analysis;

    const { directive } = meaningOfName(subject);
    const isToken =
      subject === WILDCARD ||
      findCrawler(subject) !== undefined ||
      isRecognised(subject) ||
      (isName(subject) && !subject.includes(' '));
    const { text, steps = [] } = directive
      ? { text: directiveCard(directive, PLAIN) }
      : isToken
        ? { text: crawlerCard(subject, analysis, PLAIN) }
        : identify(subject, analysis, PLAIN);
    const next = steps.map((step) => `${step.title}: ${commandFor(step, options.file)}`);
    printLines([...text.split('\n'), ...(next.length > 0 ? ['', ...next] : [])]);
    return FINE;
  },
});
