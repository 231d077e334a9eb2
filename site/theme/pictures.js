const PICTURES = import.meta.glob(['../../docs/images/*.{jpg,png}', '../../docs/images/presets/*'], {
  eager: true,
  import: 'default',
});

/** The address of a picture in docs/images/. */
export const picture = (file) => PICTURES[`../../docs/images/${file}`];
