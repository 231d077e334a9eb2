// One emitter's lane of the timeline. Its bar drags its delay, and each diamond a burst.
import { snap, stepOf } from '../fields/numbers.js';
import { edit, editable } from '../model/document.js';
import { names, select, selected } from '../model/emitters.js';
import { arrowSteps, clamp, drag } from '../ui/gestures.js';
import type { Lane } from '../viewport/ruler.js';
import { trackColor } from './track-color.js';

interface TrackProps {
  readonly lane: Lane;
  /** The seconds that the lane's width stands for. */
  readonly length: number;
  /** A drag begins or ends. */
  onHold(isHeld: boolean): void;
}

export const placeOn = (length: number, seconds: number) => `${Math.min(seconds / length, 1) * 100}%`;

export function Track({ lane, length, onHold }: TrackProps) {
  const { emitter, isScheduled, start, end, lastDeath, bursts, repeats } = lane;
  const { name, enabled, delay, duration, timeScale } = emitter;
  const index = names.value.indexOf(name);
  const span = (from: number, to: number) => ({
    left: placeOn(length, from),
    right: `calc(100% - ${placeOn(length, to)})`,
  });
  const step = stepOf([0, length]);

  /** Attributes for a mark that moves a time of the emitter's own, which is `now` and must stay under `limit`. */
  function moving(label: string, path: (string | number)[], now: number, limit: number) {
    const moveBy = (seconds: number) => {
      const time = snap(clamp(now + seconds * (timeScale || 1), 0, Math.max(limit - step, 0)), step);
      edit(['emitters', index, ...path], time || undefined);
    };
    return {
      type: 'button',
      disabled: index < 0 || !editable.value,
      'aria-label': `${label} of ${name}`,
      'data-tip': `${label}: ${now} s\nDrag it, or use the arrow keys.`,
      onPointerDown(grab: PointerEvent) {
        const { width } = ((grab.currentTarget as Element).parentElement as Element).getBoundingClientRect();
        if (grab.button !== 0) return;
        select(index);
        onHold(true);
        drag(
          grab,
          ({ clientX }) => moveBy(((clientX - grab.clientX) / width) * length),
          () => onHold(false),
        );
      },
      onKeyDown(event: KeyboardEvent) {
        const steps = arrowSteps(event);
        if (steps) moveBy((steps * step) / (timeScale || 1));
      },
    } as const;
  }

  return (
    <div
      class={`track ${index === selected.value ? 'selected' : ''} ${enabled ? '' : 'off'}`}
      style={{ '--track': trackColor(index) }}
    >
      <button
        type="button"
        class="track-name"
        aria-label={`Track of ${name}`}
        onClick={() => index >= 0 && select(index)}
      >
        {name}
      </button>
      <div class="lane">
        <span class="emitting" style={span(start, end)} />
        {isScheduled ? (
          <button class="living" style={span(start, lastDeath)} {...moving('Delay', ['delay'], delay, Infinity)} />
        ) : (
          <span class="living" style={span(start, lastDeath)} />
        )}
        {repeats.map((moment, at) => (
          <span key={at} class="repeat" style={{ left: placeOn(length, moment) }} />
        ))}
        {bursts.map(
          (moment, at) =>
            moment !== undefined && (
              <button
                key={at}
                class="burst"
                style={{ left: placeOn(length, moment) }}
                {...moving(`Burst ${at + 1}`, ['bursts', at, 'time'], emitter.bursts[at].time, duration)}
              />
            ),
        )}
      </div>
    </div>
  );
}
