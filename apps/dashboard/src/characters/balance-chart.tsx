import { useEffect, useRef, useState } from 'preact/hooks';
import 'uplot/dist/uPlot.min.css';
import { ErrorMessage } from '../components/index.js';
import { fetchedCode, useRead } from '../ledger/index.js';
import type { Point } from './whole-series.js';

interface Props {
  /** Oldest first. */
  points: readonly Point[];
  captionOf: (point: Point) => string;
}

export function BalanceChart({ points, captionOf }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<Point>();
  // Most visits draw no chart, so its library is no part of the first load.
  const { value: code, error } = useRead(() => fetchedCode(import('./plot.js')), []);
  useEffect(() => {
    const element = box.current;
    if (!element || !code) return undefined;
    const chart = code.plot(element, points, setPointed);
    const resizing = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: chart.height }),
    );
    const repaint = () => chart.redraw();
    const device = matchMedia('(prefers-color-scheme: dark)');
    resizing.observe(element);
    addEventListener('themechange', repaint);
    device.addEventListener('change', repaint);
    return () => {
      resizing.disconnect();
      removeEventListener('themechange', repaint);
      device.removeEventListener('change', repaint);
      chart.destroy();
    };
  }, [points, code]);
  const captioned = pointed ?? points.at(-1);
  return (
    <>
      <div
        ref={box}
        class="chart"
        role="img"
        aria-label={`From ${points[0]?.value ?? 0} to ${points.at(-1)?.value ?? 0}`}
      />
      <ErrorMessage error={error} />
      <small class="caption">{captioned && captionOf(captioned)}</small>
    </>
  );
}
