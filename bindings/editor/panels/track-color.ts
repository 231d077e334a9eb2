/** The colour that marks an emitter in every panel. The theme has six. */
export const trackColor = (index: number) => `var(--track-${index % 6})`;
