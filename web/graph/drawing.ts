import cytoscape, {
  type Core,
  type ElementDefinition,
  type NodeSingular,
  type StylesheetJson,
} from 'cytoscape';
import { type Fact, factKey } from '../../src/graph/graph.ts';
import { themeColour } from '../theme.ts';
import { entitiesOf, shortName } from './choice.ts';
import { freeSide, type Link, layOut } from './layout.ts';

/** All that is drawn. */
export interface Scene {
  readonly known: readonly Fact[];
  readonly inferred: readonly Fact[];
  /** The known facts to light up. All else fades, unless there are none and no `conclusion`. */
  readonly lit: readonly Fact[];
  readonly conclusion?: Fact;
  readonly entity?: string;
}

export interface Taps {
  onEntity(name: string): void;
  onFact(fact: Fact): void;
  onBackground(): void;
}

const LONGEST_LABEL = 26;
/** With more edges than this, their labels would hide the drawing. */
const LABELLED_EDGES = 44;
const PADDING = 14;
/** Room around the outermost nodes, for their labels. */
const MARGINS = { width: 130, height: 64 };
const LETTER_WIDTH = 7.5;
const LARGEST_FITTED_ZOOM = 1.1;

function label(name: string): string {
  const letters = [...shortName(name)];
  return letters.length > LONGEST_LABEL
    ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…`
    : letters.join('');
}

const nodeId = (name: string): string => `entity ${name}`;

function styles(): StylesheetJson {
  const [ink, soft, line, surface, accent, focus, wash] = [
    'ink',
    'ink-soft',
    'line-strong',
    'surface',
    'accent',
    'focus',
    'focus-wash',
  ].map(themeColour);
  const text = {
    'font-family': getComputedStyle(document.body).fontFamily,
    'text-background-color': surface,
    'text-background-opacity': 0.9,
    'text-background-padding': '1px',
    'overlay-opacity': 0,
  };
  const coloured = (colour: string): object => ({
    'line-color': colour,
    'target-arrow-color': colour,
    color: colour,
  });
  return [
    {
      selector: 'node',
      style: {
        ...text,
        label: 'data(label)',
        width: 13,
        height: 13,
        color: ink,
        'background-color': soft,
        'font-size': 13,
        'font-weight': 500,
        'text-events': 'yes',
      },
    },
    { selector: 'node[side = "above"]', style: { 'text-margin-y': -3 } },
    { selector: 'node[side = "below"]', style: { 'text-valign': 'bottom', 'text-margin-y': 4 } },
    {
      selector: 'node[side = "left"]',
      style: { 'text-valign': 'center', 'text-halign': 'left', 'text-margin-x': -4 },
    },
    {
      selector: 'node[side = "right"]',
      style: { 'text-valign': 'center', 'text-halign': 'right', 'text-margin-x': 4 },
    },
    {
      selector: 'edge',
      style: {
        ...text,
        ...coloured(line),
        color: soft,
        width: 1.2,
        'curve-style': 'bezier',
        'target-arrow-shape': 'triangle',
        'arrow-scale': 0.85,
        'font-size': 10,
        'text-rotation': 'autorotate',
      },
    },
    { selector: 'edge.labelled, edge.lit, edge.hovered', style: { label: 'data(label)' } },
    {
      // Bent, or it would hide behind the straight path that it is inferred from.
      selector: 'edge.inferred',
      style: {
        ...coloured(accent),
        width: 1.5,
        'line-style': 'dashed',
        'curve-style': 'unbundled-bezier',
        'control-point-distances': -46,
      },
    },
    { selector: 'edge.faded', style: { 'line-opacity': 0.6, 'text-opacity': 0.75 } },
    { selector: 'node.faded', style: { 'background-color': line, color: soft } },
    {
      selector: 'edge.lit',
      style: { ...coloured(focus), width: 3, 'font-size': 12, 'font-weight': 600, 'z-index': 2 },
    },
    { selector: 'edge.lit.inferred', style: { ...coloured(accent), 'z-index': 3 } },
    {
      selector: 'node.lit',
      style: {
        width: 17,
        height: 17,
        'background-color': wash,
        'border-width': 3,
        'border-color': focus,
        'font-weight': 700,
        'z-index': 2,
      },
    },
  ];
}

/** Facts on a canvas. Entities stay where they are for as long as the same ones are drawn. */
export class Drawing {
  private readonly core: Core;
  private drawnEntities = '';

  constructor(container: HTMLElement, taps: () => Taps) {
    this.core = cytoscape({
      container,
      minZoom: 0.15,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.core.on('tap', ({ target }) => {
      if (target === this.core) taps().onBackground();
      else if (target.isNode()) taps().onEntity(target.data('name'));
      else taps().onFact(target.data('fact'));
    });
    this.core.on('mouseover mouseout', 'node, edge', ({ target, type }) => {
      const over = type === 'mouseover';
      (target.isNode() ? target.connectedEdges() : target).toggleClass('hovered', over);
      container.style.cursor = over ? 'pointer' : '';
    });
  }

  restyle(): void {
    this.core.style(styles());
  }

  show({ known, inferred, lit, conclusion, entity }: Scene): void {
    const claimed = conclusion ? [conclusion] : [];
    const names = entitiesOf([...known, ...lit, ...claimed]);
    const drawnEntities = JSON.stringify(names.toSorted());
    const rearrange = drawnEntities !== this.drawnEntities;
    this.drawnEntities = drawnEntities;

    const edges = new Map<string, ElementDefinition>();
    for (const [classes, facts] of Object.entries({
      inferred: [...inferred, ...claimed],
      known: [...known, ...lit],
    })) {
      for (const fact of facts) {
        const ends = { source: nodeId(fact.subject), target: nodeId(fact.object) };
        edges.set(factKey(fact), {
          classes,
          data: { id: factKey(fact), label: label(fact.relation), fact, ...ends },
        });
      }
    }
    const { core } = this;
    core.batch(() => {
      (rearrange ? core.elements() : core.edges()).remove();
      if (rearrange)
        core.add(names.map((name) => ({ data: { id: nodeId(name), label: label(name), name } })));
      core.add([...edges.values()]);
      const ids = new Set([...lit, ...claimed].map(factKey));
      const litEdges = core.edges().filter((edge) => ids.has(edge.id()));
      const centre = core.getElementById(entity === undefined ? '' : nodeId(entity));
      const shining = litEdges.union(litEdges.connectedNodes()).union(centre);
      core.elements().removeClass('lit faded');
      shining.addClass('lit');
      if (shining.nonempty())
        core.elements().difference(shining.union(centre.closedNeighborhood())).addClass('faded');
      (edges.size <= LABELLED_EDGES ? core.edges() : centre.connectedEdges()).addClass('labelled');
    });
    if (rearrange) this.arrange();
  }

  fit(): void {
    this.core.fit(undefined, PADDING);
    if (this.core.zoom() > LARGEST_FITTED_ZOOM) this.core.zoom(LARGEST_FITTED_ZOOM).center();
  }

  zoom(factor: number): void {
    const renderedPosition = { x: this.core.width() / 2, y: this.core.height() / 2 };
    this.core.zoom({ level: this.core.zoom() * factor, renderedPosition });
  }

  /** Lays the drawing out afresh for the size that its frame now has. */
  arrange(): void {
    const { core } = this;
    const frame = { width: core.resize().width() - MARGINS.width, height: core.height() - MARGINS.height };
    const nodes = core.nodes().sort((a, b) => a.id().localeCompare(b.id()));
    if (nodes.empty() || Math.min(frame.width, frame.height) <= 0) return;
    const places = new Map(nodes.map((node, place) => [node.id(), place]));
    const placeOf = (node: NodeSingular): number => places.get(node.id()) ?? 0;
    const links = core
      .edges('.known, .lit')
      .map((edge): Link => [placeOf(edge.source()), placeOf(edge.target())]);
    const widths = nodes.map((node) => (node.data('label').length + 2) * LETTER_WIDTH);
    const points = layOut(widths, links, frame);
    nodes.positions((node) => points[placeOf(node)]);
    nodes.forEach((node) => {
      const place = placeOf(node);
      const neighbours = links
        .filter(([from, to]) => from === place || to === place)
        .map(([from, to]) => points[from === place ? to : from]);
      node.data('side', freeSide(points[place], neighbours));
    });
    this.fit();
  }
}
