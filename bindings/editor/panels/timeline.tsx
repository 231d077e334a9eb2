import { Pause, Play, Repeat, RotateCcw, StepForward } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { roundUp, snap } from '../fields/numbers.js';
import { Select } from '../fields/plain.js';
import { IconButton } from '../ui/buttons.js';
import { drag } from '../ui/gestures.js';
import {
  isPlaying,
  isScrubbing,
  repeats,
  STEP,
  seek,
  speed,
  stepOnce,
  time,
  timeline,
  togglePlaying,
} from '../viewport/player.js';
import { placeOn, Track } from './track.js';

const SPEEDS = ['0.05', '0.1', '0.25', '0.5', '1', '2'];

/** An endless effect plays on, while its playhead goes round. */
function playhead(): number {
  const { length } = timeline.value;
  return time.value > length + 2 * STEP ? time.value % length : Math.min(time.value, length);
}

export function Timeline() {
  // The scale holds still during a drag, or the mark would run from the pointer.
  const [held, hold] = useState<number | undefined>(undefined);
  const { tracks } = timeline.value;
  const length = held ?? timeline.value.length;
  const gap = roundUp(length / 10);
  const ticks = Array.from({ length: Math.ceil(length / gap - 1e-6) }, (_, i) => snap(i * gap, gap));

  return (
    <section class="timeline" aria-label="Timeline">
      <div class="transport">
        <IconButton
          icon={isPlaying.value ? Pause : Play}
          class="play"
          label={isPlaying.value ? 'Pause' : 'Play'}
          tip="Play or pause (Space)"
          onClick={togglePlaying}
        />
        <IconButton icon={RotateCcw} label="Restart" tip="Restart (R)" onClick={() => seek(0)} />
        <IconButton icon={StepForward} label="Step one frame" onClick={stepOnce} />
        <IconButton
          icon={Repeat}
          label="Repeat"
          tip="Play again when it has finished"
          aria-pressed={repeats.value}
          onClick={() => {
            repeats.value = !repeats.value;
          }}
        />
        <Clock />
        <Select
          label="Playback speed"
          choices={SPEEDS}
          value={String(speed.value)}
          titleFor={(each) => `${each}×`}
          onChange={(each) => {
            speed.value = Number(each);
          }}
        />
      </div>
      <div class="lanes">
        <div class="ruler" aria-hidden="true">
          {ticks.map((tick) => (
            <span key={tick} style={{ left: placeOn(length, tick) }}>
              {tick}
            </span>
          ))}
        </div>
        <Scrubber length={length} />
        <div class="tracks">
          {tracks.map((lane) => (
            <Track
              key={lane.emitter.name}
              lane={lane}
              length={length}
              onHold={(isHeld) => hold(isHeld ? length : undefined)}
            />
          ))}
        </div>
        <Playhead length={length} />
      </div>
    </section>
  );
}

/** The time of the frame that shows, however often the playhead has gone round. */
function Clock() {
  const { length } = timeline.value;
  const pass = Math.round((time.value - playhead()) / length) + 1;
  return (
    <span class="clock" role="timer">
      {time.value.toFixed(2)} <span>{pass > 1 ? `s · pass ${pass}` : `/ ${length.toFixed(2)} s`}</span>
    </span>
  );
}

function Playhead({ length }: { length: number }) {
  return (
    <div class="playhead">
      <span style={{ left: placeOn(length, playhead()) }} />
    </div>
  );
}

function Scrubber({ length }: { length: number }) {
  function hold(event: PointerEvent) {
    isScrubbing.value = event.button === 0;
    drag(
      event,
      () => {},
      () => {
        isScrubbing.value = false;
      },
    );
  }
  return (
    <input
      type="range"
      class="scrubber"
      aria-label="Time"
      min={0}
      max={length}
      step={length > 1 ? 0.01 : 0.002}
      value={playhead()}
      onPointerDown={hold}
      onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
    />
  );
}
