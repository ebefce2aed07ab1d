import { Container } from 'inversify';
import { ConfigError } from './errors';
import type { InferenceRuntime } from './inference';
import type { AssetStore } from './stage/assets';

/** What a host lends to stages and to the engine. A package adds its own by declaration merging. */
export interface Services {
  assets: AssetStore;
  inference: InferenceRuntime;
}

export type ServiceName = keyof Services;

/** Each is called at most once a host, when its service is first needed. */
export type Providers = { readonly [Name in ServiceName]?: () => Services[Name] | Promise<Services[Name]> };

/** A value that owns something has `dispose`. A failure is held too, so that the container can still be emptied. */
type Held = { readonly value: unknown } | { readonly error: unknown };

/**
 * The platform that depthcut runs on: Node, a browser or a test. It makes each thing once, on demand, and disposes of
 * what it made. A child adds to its parent's services or replaces some, and is disposed of on its own.
 */
export class Host {
  private readonly container: Container;

  constructor(providers: Providers = {}, parent?: Host) {
    this.container = new Container({ parent: parent?.container, defaultScope: 'Singleton' });
    for (const [name, provide] of Object.entries(providers)) this.bind(name, provide);
  }

  has(name: string): boolean {
    return this.container.isBound(name);
  }

  async get<Name extends ServiceName>(name: Name): Promise<Services[Name]> {
    if (!this.has(name)) throw new ConfigError(`The service "${name}" is not available here.`);
    return this.resolve(name);
  }

  /** Makes something that lives as long as this host. */
  own<Value>(make: () => Promise<Value>): Promise<Value> {
    const id = Symbol('owned');
    this.bind(id, make);
    return this.resolve(id);
  }

  dispose(): Promise<void> {
    return this.container.unbindAllAsync();
  }

  private bind(id: string | symbol, make: () => unknown): void {
    const hold = async (): Promise<Held> => {
      try {
        return { value: await make() };
      } catch (error) {
        return { error };
      }
    };
    this.container
      .bind<Held>(id)
      .toDynamicValue(hold)
      .onDeactivation(async (held) => {
        if ('value' in held) await (held.value as { dispose?(): unknown } | undefined)?.dispose?.();
      });
  }

  private async resolve<Value>(id: string | symbol): Promise<Value> {
    const held = await this.container.getAsync<Held>(id);
    if ('error' in held) throw held.error;
    return held.value as Value;
  }
}
