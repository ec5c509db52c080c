const SVG = 'http://www.w3.org/2000/svg';
const HEIGHT = 20;

/** Bars side by side, with each series on top of the one before. */
export function chart(className: string, label: string, ...series: (readonly number[])[]): SVGElement {
  const tops = series[0]!.map(() => 0);
  const most = Math.max(1, ...tops.map((_, at) => series.reduce((sum, counts) => sum + counts[at]!, 0)));
  const svg = document.createElementNS(SVG, 'svg');
  for (const counts of series) {
    const bars = counts.map((count, at) => {
      const [bottom, height] = [HEIGHT - tops[at]!, count > 0 ? Math.max(0.7, (count * HEIGHT) / most) : 0];
      tops[at]! += height;
      return `M${at} ${bottom}v-${height}h.8V${bottom}z`;
    });
    svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', bars.join(''));
  }
  svg.setAttribute('viewBox', `0 0 ${tops.length} ${HEIGHT}`);
  svg.setAttribute('preserveAspectRatio', 'none');
  svg.classList.add('chart', className);
  return Object.assign(svg, { role: 'img', ariaLabel: label });
}
