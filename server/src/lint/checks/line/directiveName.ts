import { replacing } from '../../../edits/text/edit';
import { clipped } from '../../../english';
import { ALLOW, DISALLOW, meaningOfName, SITEMAP, type Directive } from '../../../syntax/directives';
import { contentSpan, isRule, nameSpan, type Line } from '../../../syntax/line';
import { contentOf } from '../../../syntax/parse';
import { meantDirective } from '../../../syntax/slips';
import { isAbsoluteUrl } from '../../../syntax/values';
import { removalOf } from '../../removal';
import type { Code, Fix, LineCheck, LineContext } from '../../types';

const GOOD = 'User-agent: *\nDisallow: /cart/\n';

const missingColon: Code = {
  code: 'missing-colon',
  severity: 'warning',
  description: 'No colon follows the name. Google accepts that only on a line of exactly two words, and Yandex never.',
  bad: 'User-agent: *\nDisallow /cart/\n',
  good: 'User-agent: *\nDisallow :/cart/\n',
  fixed: GOOD,
};

const misspeltDirective: Code = {
  code: 'misspelt-directive',
  severity: 'warning',
  description: 'The name is a near miss of a directive. Google accepts a few misspellings, and Yandex none.',
  bad: 'User-agent: *\nDissallow: /cart/\n',
  good: 'USER-AGENT: *\ndisallow: /cart/\n',
  fixed: GOOD,
};

const readAsRule: Code = {
  code: 'read-as-rule',
  severity: 'warning',
  description: "The name starts with Allow or Disallow, so Google's parser takes the line as that rule.",
  bad: 'User-agent: *\nDisallowAITraining: /blog/\n',
  good: 'User-agent: Google-Extended\nDisallow: /blog/\n',
};

const unknownDirective: Code = {
  code: 'unknown-directive',
  severity: 'information',
  description: 'The line has the form of a directive, but no known name.',
  bad: `${GOOD}Cache-time: 60\n`,
  good: `${GOOD}Content-Signal: ai-train=no\n`,
};

const unparsableLine: Code = {
  code: 'unparsable-line',
  severity: 'warning',
  description: 'The line is neither a directive nor a comment.',
  bad: `Rules for the shop\n${GOOD}`,
  good: `# Rules for the shop\n${GOOD}`,
  fixed: `# Rules for the shop\n${GOOD}`,
};

/** A name, a wrong separator or none, and a value. */
const WITHOUT_COLON = /^(user[ _]agent|crawl[ _]delay|[a-z-]{4,20})(?![a-z-])[ \t]*(?:[;=,.-][ \t]*)?(.*)$/is;

function looksLikeValue(directive: Directive, value: string): boolean {
  if (directive.role === 'user-agent') return !/\s/.test(value);
  if (directive.role) return /^([/*]\S*|https?:\S+)?$/.test(value);
  return directive.status === 'extension' && /^(\d\S*|https?:\S+|\/\S*|\S+=.+)$/.test(value);
}

function correction(line: Line, directive: Directive, value: string): Fix {
  const content = `${directive.name}: ${value}`.trimEnd();
  const edit =
    line.hasColon && value === line.value
      ? replacing(nameSpan(line), directive.name)
      : replacing(contentSpan(line), content);
  return {
    title: `Change to "${clipped(content)}"`,
    edits: [edit],
    kind: directive.name,
  };
}

/** Google acts on four directives only, so for the others there is nothing to say about it. */
function acceptance(line: Line, directive: Directive, value: string): string {
  const read =
    line.value === value && (directive.role ? line.prefixRole === directive.role : line.directive === directive);
  if (read)
    return directive.role || directive === SITEMAP
      ? directive.role
        ? 'Google accepts it, but Yandex skips the line, and others may skip it too'
        : 'Google accepts it, but other crawlers may skip the line'
      : 'Some crawlers skip the line';
  if (line.prefixRole) return 'Google misreads the line, and other crawlers skip it';
  return directive.role ? 'Google skips the line' : 'Crawlers may skip or misread the line';
}

export const directiveName: LineCheck = {
  codes: [missingColon, misspeltDirective, readAsRule, unknownDirective, unparsableLine],
  part: 'name',
  run(context) {
    const meanings = new Map<string, Directive | undefined>();
    const meant = (name: string): Directive | undefined => {
      if (!meanings.has(name)) meanings.set(name, meantDirective(name));
      return meanings.get(name);
    };
    for (const line of context.file.notableLines) {
      if (line.kind !== 'record' && line.kind !== 'unparsable') continue;
      if (!isWellNamed(line)) diagnose(context, line, meant);
    }
  },
};

const isWellNamed = ({ isExact, role, prefixRole }: Line): boolean => isExact && role === prefixRole;

function diagnose(context: LineContext, line: Line, meant: (name: string) => Directive | undefined): void {
  const content = contentOf(context.file, line);
  const named = line.hasColon && !/[/*]/.test(line.name) ? (line.directive ?? meant(line.name)) : undefined;
  if (named && (named.role || !line.prefixRole)) {
    return context.flag(line, {
      code: misspeltDirective,
      meantAs: named.role,
      span: nameSpan(line),
      message: `"${line.name}" is a misspelling. ${acceptance(line, named, line.value)}. Write ${named.name}.`,
      fixes: () => [correction(line, named, line.value)],
    });
  }

  const [, word = '', value = ''] = WITHOUT_COLON.exec(content) ?? [];
  const directive = line.hasColon && line.name === word ? undefined : (line.directive ?? meant(word));
  if (directive && (looksLikeValue(directive, value) || (directive.role && line.directive && value === line.value))) {
    return context.flag(line, {
      code: missingColon,
      meantAs: directive.role,
      span: { start: line.contentStart, end: line.contentStart + word.length },
      message: `The colon after ${word} is missing. ${acceptance(line, directive, value)}. Write "${directive.name}:".`,
      fixes: () => [correction(line, directive, value)],
    });
  }

  const isRecord = line.hasColon && /^[a-z][\w-]*$/i.test(line.name) && !line.value.startsWith('//');
  if (isRecord && isRule(line.prefixRole)) {
    const rule = line.prefixRole === 'allow' ? ALLOW : DISALLOW;
    const advice = /AITraining/i.test(line.name)
      ? "To opt out of Google's AI training, give Google-Extended a group."
      : `Write ${rule.name}, or remove it.`;
    const message = `Google reads this as "${rule.name}: ${clipped(line.value)}", because the name starts with ${rule.name}; other crawlers skip it. ${advice}`;
    return context.flag(line, {
      code: readAsRule,
      meantAs: rule.role,
      span: nameSpan(line),
      message,
      fixes: () => [removalOf(context.analysis, line)],
    });
  }
  if (isRecord && !line.prefixRole) {
    const message = `"${clipped(line.name)}" is no known directive, so crawlers skip this line.`;
    return context.flag(line, { code: unknownDirective, mayBeMeant: true, span: nameSpan(line), message });
  }
  const effect = line.prefixRole
    ? `Google reads it as ${meaningOfName(line.prefixRole).directive!.name}, and other crawlers skip it`
    : 'Crawlers skip it';
  context.flag(line, {
    code: unparsableLine,
    meantAs: line.prefixRole ?? directive?.role,
    span: contentSpan(line),
    message: `This line is not a directive. ${effect}. Write "Name: value", or start a comment with #.`,
    fixes: () => {
      const prefix = (text: string, title: string): Fix => ({
        title,
        kind: text,
        edits: [{ start: line.contentStart, end: line.contentStart, text }],
      });
      const name = missingName(content);
      const isSitemap = /sitemap/i.test(line.name) && isAbsoluteUrl(line.value);
      return [
        ...(isSitemap ? [correction(line, SITEMAP, line.value)] : []),
        ...(name ? [{ ...prefix(`${name}: `, `Change to "${name}: ${clipped(content)}"`), isGuess: true }] : []),
        prefix('# ', 'Turn it into a comment'),
      ];
    },
  });
}

/** The directive of a line that holds only a value. */
function missingName(content: string): string | undefined {
  if (/^https?:\/\/\S+(sitemap\S*|\.xml(\.gz)?)$/i.test(content)) return SITEMAP.name;
  return /^(\/(?!\/)|\*)\S*$/.test(content) && /\w/.test(content) ? DISALLOW.name : undefined;
}
