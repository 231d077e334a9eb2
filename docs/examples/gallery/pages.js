/** The gallery's pages. Each `file` is in docs/examples/, and puts its own canvas in the page's body. */
export const PAGES = [
  {
    file: 'three-fire.js',
    engine: 'three.js',
    title: 'First fire',
    description: 'The shortest whole program: a fire that follows a moving torch.',
  },
];
