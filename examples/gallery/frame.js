// The gallery's read-out and buttons. No example needs them in order to work.

/** Shows a world's particle count, and the time that its `update` takes in each frame. */
export function showStats(world) {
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
    document.querySelector('#stats').innerHTML = `
      <b id="count">${world.particleCount.toLocaleString('en')}</b><span>particles</span>
      <b id="time">${(spent / frames).toFixed(2)}</b><span>ms to simulate a frame</span>
      <b>${((1000 * frames) / (end - since)).toFixed(0)}</b><span>frames a second</span>`;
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
    choose(chosen);
  };
  addEventListener('hashchange', follow);
  follow();
}
