import { useEffect } from 'preact/hooks';
import { titleOf } from '../fields/forms.js';
import { world } from '../viewport/player.js';
import { bytes, counts, times } from '../viewport/statistics.js';

/** Counts shorten from 100,000 up, to fit their columns. */
function short(count: number): string {
  return count.toLocaleString('en-US', count < 1e5 ? {} : { notation: 'compact', maximumSignificantDigits: 3 });
}

export function Statistics() {
  // Timed stages run apart, which is slower, so they are timed only while someone is looking.
  useEffect(() => {
    world.profile = true;
    return () => {
      world.profile = false;
    };
  }, []);

  const { stages, plugins } = times.value;
  const total = Object.values(stages).reduce((sum, ms) => sum + ms, 0);
  const timeRow = (name: string, ms: number, isPlugin = false) => (
    <tr key={name} class={isPlugin ? 'plugin-time' : undefined}>
      <th scope="row">{name}</th>
      <td class="bar">
        <span style={{ '--share': total > 0 ? ms / total : 0 }} />
      </td>
      <td>{ms.toFixed(3)}</td>
    </tr>
  );

  return (
    <div class="statistics">
      <table aria-label="Particles">
        <thead>
          <tr>
            {['Emitter', 'Alive', 'Capacity', 'Dropped'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {counts.value.map(({ name, alive, capacity, dropped }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{short(alive)}</td>
              <td>{short(capacity)}</td>
              <td class={dropped > 0 ? 'warning' : 'none'}>{short(dropped)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <table aria-label="Time">
        <thead>
          <tr>
            <th>Stage</th>
            <th colSpan={2}>ms a frame</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(stages).flatMap(([stage, ms]) => [
            timeRow(titleOf(stage), ms),
            ...(stage === 'plugins' ? Object.entries(plugins).map(([type, own]) => timeRow(type, own, true)) : []),
          ])}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            <td colSpan={2}>{total > 0 ? total.toFixed(3) : 'Play to measure'}</td>
          </tr>
          <tr>
            <th scope="row">Memory</th>
            <td colSpan={2}>{(bytes.value / 2 ** 20).toFixed(1)} MiB</td>
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
