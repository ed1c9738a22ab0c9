import uPlot from 'uplot';
import type { Point } from './whole-series.js';

const HEIGHT = 140;
const LABEL_WIDTH = 90;

/** Where sessions begin, without those whose label would run into the next one's. */
function labelledSessions(points: readonly Point[], width: number): number[] {
  const starts: number[] = [];
  for (const [index, { session }] of [...points.entries()].reverse()) {
    const hasRoom = (((starts[0] ?? Infinity) - index) / points.length) * width >= LABEL_WIDTH;
    if (session !== null && session !== points[index - 1]?.session && hasRoom) starts.unshift(index);
  }
  return starts;
}

/** Draws the chart. Changes are spaced evenly, since by the clock an evening would be a sliver between idle weeks. */
export function plot(
  box: HTMLElement,
  points: readonly Point[],
  onPoint: (point: Point | undefined) => void,
): uPlot {
  // A canvas cannot use the style sheet's colours, so they are read off the box that it is in.
  const style = getComputedStyle(box);
  const steps = { paths: uPlot.paths.stepped?.({ align: 1 }), points: { show: false } };
  const axis = { stroke: () => style.caretColor, font: `11px ${style.fontFamily}`, ticks: { show: false } };
  const grid = { stroke: () => style.outlineColor, width: 1 };
  // The axis starts at zero for a balance with a maximum, such as hit points. For XP it starts at the lowest value.
  const hasMaximum = points.some(({ max }) => max !== undefined);
  const extended = [...points, ...points.slice(-1)];
  return new uPlot(
    {
      width: box.clientWidth,
      height: HEIGHT,
      padding: [8, 8, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { show: false } },
      scales: {
        x: { time: false },
        y: {
          range: (_, min, max) =>
            uPlot.rangeNum(hasMaximum ? Math.min(0, min) : min, Math.max(max, min + 1), 0.1, true),
        },
      },
      axes: [
        {
          ...axis,
          grid,
          size: 22,
          splits: ({ width }) => labelledSessions(points, width),
          values: (_, splits) => splits.map((index) => `Session ${points[index]?.session ?? ''}`),
        },
        {
          ...axis,
          grid,
          size: 50,
          incrs: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) =>
            [1, 2, 5].map((step) => step * 10 ** power),
          ),
        },
      ],
      series: [
        {},
        { ...steps, stroke: () => style.caretColor, dash: [4, 4], width: 1 },
        { ...steps, stroke: () => style.color, fill: () => style.textDecorationColor, width: 2 },
      ],
      hooks: {
        setCursor: [(chart) => onPoint(points[Math.floor(chart.posToVal(chart.cursor.left ?? -1, 'x'))])],
      },
    },
    [
      extended.map((_, index) => index),
      extended.map(({ max }) => max ?? null),
      extended.map(({ value }) => value),
    ],
    box,
  );
}
