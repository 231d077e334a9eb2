// The gallery's read-out and buttons. No example needs them in order to work.

/** Shows a world's particle count, and the time that its `update` takes in each frame, and what `more()` returns. */
export function showStats(world, more) {
  const update = world.update.bind(world);
  let spent = 0;
  let frames = 0;
  let since = performance.now();
  world.update = (elapsed) => {
    const start = performance.now();
    update(elapsed);
    const end = performance.now();
    spent += end - start;
    frames++;
    if (end - since < 500) return;
    const figures = {
      particles: world.particleCount.toLocaleString('en'),
      'ms to simulate': (spent / frames).toFixed(2),
      ...more?.(),
      'frames a second': ((1000 * frames) / (end - since)).toFixed(0),
    };
    const rows = Object.entries(figures).map(([label, figure]) => `<div><b>${figure}</b> ${label}</div>`);
    document.querySelector('#stats').innerHTML = rows.join('');
    [spent, frames, since] = [0, 0, end];
  };
}

/** Shows a button for each name. `choose(name)` is called at once, with the name in the address or else the first. */
export function showChoices(names, choose) {
  const links = names.map((name) => Object.assign(document.createElement('a'), { href: `#${name}`, text: name }));
  document.querySelector('#choices').append(...links);
  const follow = () => {
    const chosen = names.find((name) => `#${encodeURI(name)}` === location.hash) ?? names[0];
    for (const link of links) link.ariaCurrent = String(link.text === chosen);
    links[names.indexOf(chosen)].scrollIntoView({ block: 'nearest', inline: 'center' });
    choose(chosen);
  };
  addEventListener('hashchange', follow);
  follow();
}

/** Shows a control for each parameter: a number, a colour or a boolean. `set(name, value)` hears of changes. */
export function showParams(params, set) {
  const controls = Object.entries(params).map(([name, { type, min, max, description, default: value }]) => {
    const [attributes, property] = {
      number: [{ type: 'range', min, max, step: 'any' }, 'valueAsNumber'],
      color: [{ type: 'color' }, 'value'],
      boolean: [{ type: 'checkbox' }, 'checked'],
    }[type];
    const input = Object.assign(document.createElement('input'), attributes, { [property]: value });
    input.oninput = () => set(name, input[property]);
    const label = Object.assign(document.createElement('label'), { title: description });
    label.append(name, input);
    return label;
  });
  document.querySelector('#params').replaceChildren(...controls);
}

/** The vertical field of view, in degrees, that gives 45 across the window's shorter side. */
export function fittedFov() {
  const widening = Math.max(1, innerHeight / innerWidth);
  return (360 / Math.PI) * Math.atan(widening * Math.tan(Math.PI / 8));
}
