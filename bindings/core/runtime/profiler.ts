/** The parts of a frame that are timed. */
export type ProfiledStage =
  'forces' | 'plugins' | 'motion' | 'births' | 'providers' | 'removal' | 'events' | 'instances';

/** Milliseconds by stage and by plugin. Lives only while profiling is on. */
export class Profiler {
  readonly stages: Record<ProfiledStage, number> = {
    forces: 0,
    plugins: 0,
    motion: 0,
    births: 0,
    providers: 0,
    removal: 0,
    events: 0,
    instances: 0,
  };
  plugins: Record<string, number> = {};
  #since = 0;

  reset(): void {
    for (const stage of Object.keys(this.stages) as ProfiledStage[]) this.stages[stage] = 0;
    this.plugins = {};
  }

  start(): void {
    this.#since = performance.now();
  }

  /** Charges the time since the last lap, or since `start`. */
  lap(stage: ProfiledStage, plugin?: string): void {
    const now = performance.now();
    this.stages[stage] += now - this.#since;
    if (plugin) this.plugins[plugin] = (this.plugins[plugin] ?? 0) + now - this.#since;
    this.#since = now;
  }
}
