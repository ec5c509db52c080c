/** How an answer is marked up. Every piece of text passes through one of these, so it stays text. */
export interface Style {
  text(text: string): string;
  strong(text: string): string;
  code(text: string): string;
  link(label: string, url: string): string;
}

const escape = (text: string): string => text.replace(/[\\`*_[\]<>&~|$]/g, '\\$&').replace(/[\r\n]/g, ' ');

export const MARKDOWN: Style = {
  text: escape,
  strong: (text) => `**${escape(text)}**`,
  code(text) {
    const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
    const fence = '`'.repeat(longestRun + 1);
    const padding = longestRun > 0 ? ' ' : '';
    return fence + padding + text.replace(/[\r\n]/g, ' ') + padding + fence;
  },
  link: (label, url) => `[${escape(label)}](${url})`,
};

export const PLAIN: Style = {
  text: (text) => text,
  strong: (text) => text,
  code: (text) => text,
  link: (label, url) => `${label}: ${url}`,
};

export const paragraphs = (...blocks: (string | undefined | false)[]): string => blocks.filter(Boolean).join('\n\n');

export const bullets = (...items: (string | undefined | false)[]): string =>
  items.flatMap((item) => (item ? [`- ${item}`] : [])).join('\n');
