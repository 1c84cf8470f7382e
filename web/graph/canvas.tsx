import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { IconButton } from '../parts/button.tsx';
import { useSize } from '../parts/use-size.ts';
import type { Theme } from '../theme.ts';
import type { Drawing, Scene, Taps } from './drawing.ts';

interface CanvasProps extends Taps {
  readonly scene: Scene;
  readonly theme: Theme;
}

const ZOOM_STEP = 1.3;

export function Canvas({ scene, theme, ...taps }: CanvasProps): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const latestTaps = useRef(taps);
  latestTaps.current = taps;
  const [frame, size] = useSize();
  const [drawing, setDrawing] = useState<Drawing>();

  useEffect(() => {
    // The drawing library is half of all the script, and the Text view does without it.
    import('./drawing.ts').then(({ Drawing }) => {
      if (container.current) setDrawing(new Drawing(container.current, () => latestTaps.current));
    });
  }, []);
  useEffect(() => drawing?.restyle(), [drawing, theme]);
  useEffect(() => drawing?.show(scene), [drawing, scene]);
  useEffect(() => drawing?.arrange(), [drawing, size]);

  return (
    <div class="canvas-frame" ref={frame}>
      <div
        ref={container}
        class="canvas"
        role="img"
        aria-label={`A drawing of ${scene.known.length} facts. The Facts tab lists them.`}
      />
      <div class="zoom">
        <IconButton icon="plus" label="Zoom in" onClick={() => drawing?.zoom(ZOOM_STEP)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => drawing?.zoom(1 / ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit the drawing" onClick={() => drawing?.fit()} />
      </div>
    </div>
  );
}
