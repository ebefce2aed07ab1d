import { Columns2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { LAYER_TITLES, type LayerName } from '../../../engine/requests';
import { useFields } from '../../hooks/use-fields';
import { compare } from '../../state/pipeline';
import { set, type Shown } from '../../state/store';
import { Menu, MenuItem } from '../common/controls';
import { differences } from './differences';
import { LayerPane } from './layer-pane';

export function Inspect({ shown }: { shown: Shown }): ReactNode {
  const { layer, recipes } = useFields('layer', 'recipes');
  const captions = recipes.length > 1 ? differences(recipes[0].config, recipes[1].config) : [];
  return (
    <>
      <div className="toolbar">
        <div className="tabs" role="tablist" aria-label="Stage">
          {Object.entries(LAYER_TITLES).map(([name, title]) => (
            <button
              key={name}
              role="tab"
              aria-selected={name === layer}
              onClick={() => set({ layer: name as LayerName })}
            >
              {title}
            </button>
          ))}
        </div>
        <CompareMenu />
      </div>
      <div className="panes">
        {recipes.map((recipe, side) => (
          <LayerPane key={side} shown={shown} recipe={recipe} side={side} caption={captions[side]} />
        ))}
      </div>
    </>
  );
}

const graphWith = (weight: string): object => ({ superpixels: { use: 'graph', weight } });

function CompareMenu(): ReactNode {
  const { catalogue } = useFields('catalogue');
  const compareWeights = async (): Promise<void> => {
    await compare(graphWith('reverse-gaussian'), graphWith('euclidean'));
    set({ layer: 'superpixels' });
  };
  return (
    <Menu label="Compare" icon={Columns2}>
      <MenuItem note="Then change either side" action={() => compare({}, {})}>
        With a copy of this config
      </MenuItem>
      <MenuItem note="The edge weights of graph superpixels" action={compareWeights}>
        Reverse Gaussian beside Euclidean
      </MenuItem>
      <hr />
      {Object.entries(catalogue?.configs ?? {}).map(([name, values]) => (
        <MenuItem key={name} action={() => compare({}, values)}>
          With <code>{name}</code>
        </MenuItem>
      ))}
    </Menu>
  );
}
