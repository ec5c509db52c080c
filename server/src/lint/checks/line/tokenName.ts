import { findCrawler, spelling } from '../../../crawlers/catalogue';
import { nearMissOf } from '../../../crawlers/nearMiss';
import { isRecognised } from '../../../crawlers/recognised';
import { crawlersCalled } from '../../../crawlers/typedNames';
import { claimedCrawler } from '../../../crawlers/userAgent';
import { clipped, listed } from '../../../english';
import { valueSpan, type Line } from '../../../syntax/line';
import { cutToken, isName, isTokenList, WILDCARD } from '../../../syntax/tokens';
import { setLines, setValue } from '../../commonFixes';
import type { Code, LineCheck, LineContext } from '../../types';

const blocking = (value: string): string => `User-agent: ${value}\nDisallow: /\n`;

const emptyUserAgent: Code = {
  code: 'empty-user-agent',
  severity: 'warning',
  description: 'A User-agent line has no value.',
  bad: 'User-agent:\nDisallow: /cart/\n',
  good: 'User-agent: *\nDisallow: /cart/\n',
};

const tokenSyntax: Code = {
  code: 'token-syntax',
  severity: 'information',
  description:
    'The value holds a version, a wildcard, several words or a whole user-agent string. A list with commas is a warning.',
  bad: blocking('AhrefsBot/7.0'),
  good: blocking('MJ12bot'),
  fixed: blocking('AhrefsBot'),
};

const misspeltToken: Code = {
  code: 'misspelt-token',
  severity: 'warning',
  description:
    'The token is a near miss of a documented one. Letter case is no mistake, and a recognised name is never a near miss.',
  bad: blocking('GPT-Bot'),
  good: blocking('gptbot'),
  fixed: blocking('GPTBot'),
};

const unknownToken: Code = {
  code: 'unknown-token',
  severity: 'information',
  description:
    "The token is neither documented, nor recognised, nor in `robotsTxt.knownTokens`. For a company's or product's name, such as `OpenAI`, it names the real tokens.",
  bad: blocking('ExampleFetcher'),
  good: blocking('HTTrack'),
};

export const tokenName: LineCheck = {
  codes: [emptyUserAgent, tokenSyntax, misspeltToken, unknownToken],
  part: 'value',
  run(context) {
    for (const line of context.file.notableLines) {
      if (line.role !== 'user-agent' || line.value === WILDCARD) continue;
      if (line.value === '') {
        const message =
          'This line names no crawler, so it has no effect. Write a name such as GPTBot, or * for all crawlers.';
        context.flag(line, { code: emptyUserAgent, span: valueSpan(line), message });
      } else if (!flagIfCompany(context, line) && !isKnown(context, line.value)) {
        diagnose(context, line);
      }
    }
  },
};

const isKnown = (context: LineContext, token: string): boolean =>
  findCrawler(token) !== undefined || context.knownTokens.has(token.toLowerCase()) || isRecognised(token);

/** Requests carry these short names too, so they may be tokens. */
const SENT_IN_REQUESTS = /^(coccoc|pinterest|seekport|sogou)$/i;

/** `OpenAI` and `semrush` are in many files, and on lists that were copied from those. */
function flagIfCompany(context: LineContext, line: Line): boolean {
  const { value } = line;
  if (findCrawler(value) || context.knownTokens.has(value.toLowerCase()) || !isName(value)) return false;
  const tokens = SENT_IN_REQUESTS.test(value) ? [] : crawlersCalled(value);
  if (tokens.length === 0 || (!isRecognised(value) && nearMissOf(value))) return false;
  const missing = tokens.filter((token) => !context.analysis.standard.named(token));

  context.flag(line, {
    code: unknownToken,
    mayBeMeant: true,
    span: valueSpan(line),
    message: `"${value}" names a company or product, and is not a documented token. ${missing.length > 0 ? `Write ${tokens.join(' or ')}` : `This file already names ${listed(tokens)}`}.`,
    fixes: () =>
      [...(missing.length > 1 ? [missing] : []), ...missing.map((token) => [token])].map((some) =>
        setLines(
          context.file,
          line,
          some.map((token) => `User-agent: ${token}`),
          `Change to ${listed(some)}`,
        ),
      ),
    offer: { kind: 'add-token', token: value },
  });
  return true;
}

/** The token that a decorated value most likely means. */
function bareToken(context: LineContext, value: string): string | undefined {
  if (value.length > 500 || cutToken(value) === WILDCARD) return undefined;
  const claimed = claimedCrawler(value)?.token;
  if (claimed) return claimed;
  const bare = value.replace(/^[*+"'\s]+/, '').replace(/(\/.*|[*+"';\s]+| v?[\d.]+)$/, '');
  if (/^mozilla$/i.test(bare) || !isName(bare) || bare === value) return undefined;
  // `*bot` is a pattern for many names, not a name.
  return isKnown(context, bare) || !(bare.includes(' ') || value.startsWith(WILDCARD)) ? spelling(bare) : undefined;
}

function diagnose(context: LineContext, line: Line): void {
  const { value } = line;
  const span = valueSpan(line);
  const cut = cutToken(value);

  if (isTokenList(value)) {
    const tokens = value
      .split(',')
      .map((token) => token.trim())
      .filter(Boolean);
    const contents = tokens.map((token) => `User-agent: ${bareToken(context, token) ?? token}`);
    context.flag(line, {
      code: tokenSyntax,
      span,
      severity: tokens.length > 1 ? 'warning' : 'information',
      message: `Crawlers do not split this value at commas, so it names ${cut ? `only ${clipped(cut)}` : 'nobody'}. Write one User-agent line for each token.`,
      fixes: () => (tokens.length > 0 ? [setLines(context.file, line, contents, 'Write one token on each line')] : []),
    });
    return;
  }

  const bare = isName(value) && !value.includes(' ') ? undefined : bareToken(context, value);
  const name = bare ?? (isName(value) ? value : undefined);
  const asWritten = isName(value) ? nearMissOf(value) : undefined;
  const meant = asWritten ?? (name && name !== value && !isKnown(context, name) ? nearMissOf(name) : undefined);
  if (meant && meant.token.toLowerCase() !== cut.toLowerCase()) {
    const misread = cut !== value && findCrawler(cut) ? ` Google's parser reads it as ${spelling(cut)}.` : '';
    context.flag(line, {
      code: misspeltToken,
      span,
      message: `These rules don't apply to ${meant.token}, because "${clipped(value)}" is not its name.${misread} Write ${meant.token}.`,
      fixes: () => [setValue(line, meant.token, `Change to ${meant.token}`)],
      offer: isName(value) ? { kind: 'add-token', token: value } : undefined,
    });
  } else if (!isName(value) || value.includes(' ') || meant) {
    const token = meant?.token ?? bare;
    const reading = cut ? `reads this as ${clipped(cut)}` : 'finds no name in this';
    context.flag(line, {
      code: tokenSyntax,
      mayBeMeant: true,
      span,
      message: `Google's parser ${reading}, and other crawlers may not match it at all. Write ${token ?? (value.includes(WILDCARD) ? 'one bare token, or * alone' : "the crawler's bare token")}.`,
      fixes: () => (token ? [setValue(line, token, `Change to ${token}`)] : []),
      offer: isName(value) ? { kind: 'add-token', token: value } : undefined,
    });
  } else {
    context.flag(line, {
      code: unknownToken,
      mayBeMeant: true,
      span,
      message: `No crawler that we know is called "${value}". Its rules apply only to a crawler with exactly that name, so check the spelling.`,
      offer: { kind: 'add-token', token: value },
    });
  }
}
