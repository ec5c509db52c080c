// A next-sitemap.config.js: the text that next-sitemap 4 writes for it.

import type { ObjectExpression } from '@babel/types';
import { UserError } from '../userError';
import { CodePatch, membersOf } from './entries/codePatch';
import { CodeStyle } from './entries/codeStyle';
import { Output } from './entries/output';
import type { Module } from './script/module';
import { joined } from './script/operators';
import type { Outside } from './script/outside';
import {
  awaited,
  isFalsy,
  isNullish,
  listOf,
  plain,
  spreadOf,
  unknown,
  type ObjectValue,
  type Value,
} from './script/values';
import { NoSource, type Program } from './source';

/** Absent where it is sure not to be set. */
function fieldOf(object: Value | undefined, name: string): Value | undefined {
  if (!object || isNullish(object)) return undefined;
  if (object.kind !== 'object') return unknown(object.node);
  return object.fields.get(name)?.value() ?? (object.isOpen ? unknown(object.node) : undefined);
}

class SitemapOutput extends Output {
  constructor(
    module: Module,
    outside: Outside,
    private readonly config: ObjectValue,
    private readonly options = fieldOf(config, 'robotsTxtOptions'),
  ) {
    super(module, outside, config, options?.kind === 'object' ? options.fields.get('policies') : undefined);
    const [policies, transform] = [fieldOf(options, 'policies'), fieldOf(options, 'transformRobotsTxt')];
    if (transform) this.writeUnknown(transform.node);
    else if (policies) for (const policy of spreadOf(policies)) this.writePolicy(policy);
    else this.writeDefault();
    this.endGroups();
    if (!transform) this.writeAddresses();
  }

  override withRules(reread: (text: string) => Output): Output {
    if (this.rules) return this;
    const holder = (this.options ?? this.config).node as ObjectExpression;
    const patch = new CodePatch(new CodeStyle(this));
    const { style } = patch;
    const everyone = style.entry(
      new Map([
        ['userAgent', ['*']],
        ['allow', ['/']],
      ]),
      '',
      false,
    );
    const policies = (indent: string): string => `policies: ${style.bracketed('[]', [everyone], indent, true)}`;
    patch.add(holder, membersOf(holder).at(-1), (indent) =>
      this.options
        ? policies(indent)
        : `robotsTxtOptions: ${style.bracketed('{}', [policies(indent + style.unit)], indent, true)}`,
    );
    return reread(patch.apply());
  }

  private writeDefault(): void {
    const { node } = this.config.fields.get('generateRobotsTxt')!.value();
    this.write('User-agent', plain(node, '*'));
    this.write('Allow', plain(node, '/'));
    this.text += '\n';
  }

  private writePolicy(value: Value): void {
    const items = new Map<string, readonly Value[]>();
    this.entries.push({ value, items });
    if (value.kind !== 'object' || value.isOpen) this.writeUnknown(value.node);
    else {
      // Unlike Next.js, it puts an array of names on one line, and has no default.
      const agent = fieldOf(value, 'userAgent') ?? plain(value.node, undefined);
      const names =
        agent.kind === 'list' ? agent.items.flatMap((item) => [plain(agent.node, ','), item]).slice(1) : undefined;
      items.set('userAgent', this.write('User-agent', names ? joined(this.outside, agent.node, names) : agent));
      for (const [field, name] of [
        ['allow', 'Allow'],
        ['disallow', 'Disallow'],
        ['crawlDelay', 'Crawl-delay'],
      ] as const) {
        const given = fieldOf(value, field);
        if (given && !(field === 'crawlDelay' ? isFalsy(given) : isNullish(given)))
          items.set(field, this.write(name, given));
      }
    }
    this.text += '\n';
  }

  private writeAddresses(): void {
    const { config, options, outside } = this;
    const site = fieldOf(config, 'siteUrl') ?? unknown(config.node);
    const { node } = site;
    const base = site.kind === 'plain' ? plain(node, String(site.value).replace(/\/+$/, '')) : site;
    const own = joined(outside, node, [
      base,
      plain(node, '/'),
      fieldOf(config, 'sitemapBaseFileName') ?? plain(node, 'sitemap'),
      plain(node, '.xml'),
    ]);
    const more = fieldOf(options, 'additionalSitemaps');
    this.write('Host', site);
    this.text += '\n';
    this.write('Sitemap', listOf(node, [own, ...(more ? spreadOf(more) : [])]));
  }
}

export function nextSitemapProgram(module: Module): Program {
  const program = module.program((exportOf, outside) => {
    const exported = exportOf('default');
    const config = exported && awaited(exported);
    if (config?.kind !== 'object' || config.isOpen) throw new UserError('What it exports is no object of this file.');
    const isOn = fieldOf(config, 'generateRobotsTxt');
    if (!isOn || (isOn.kind === 'plain' && isFalsy(isOn))) throw new NoSource('It has no generateRobotsTxt: true.');
    return new SitemapOutput(module, outside, config);
  });
  // It always writes a Host line, which nobody can remove.
  return {
    ...program,
    comments: [...module.comments, { text: 'robotstxt-disable-file obsolete-directive', lastRow: -2 }],
  };
}
