import { useEffect, useRef, useState, type ReactNode } from 'react';
import * as three from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Cloud } from '../../../engine/cloud';
import { messageOf } from '../../state/store';
import { Problem } from '../common/pane';

/** The first view is from a little above, behind and to the right of the sensor: in shares of the median distance. */
const START = { up: 0.45, back: 0.35, right: 0.3 };
const FIELD_OF_VIEW = 45;
/** In gaps between neighbours. */
const POINT_SIZE = 6;
/** Boxes are paler than their points, to stand out from them. */
const BOX_PALLOR = 0.55;

function buildScene({ positions, colors, spacing, boxes }: Cloud): three.Scene {
  const geometry = new three.BufferGeometry();
  geometry.setAttribute('position', new three.BufferAttribute(positions, 3));
  geometry.setAttribute('color', new three.BufferAttribute(colors, 3, true));
  const scene = new three.Scene();
  scene.add(new three.Points(geometry, new three.PointsMaterial({ size: POINT_SIZE * spacing, vertexColors: true })));
  const edges = new three.EdgesGeometry(new three.BoxGeometry());
  for (const { center, size, rotation, color } of boxes) {
    const material = new three.LineBasicMaterial({
      color: new three.Color().setStyle(color, three.LinearSRGBColorSpace).lerp(new three.Color('white'), BOX_PALLOR),
    });
    const box = new three.LineSegments(edges, material);
    box.position.set(...center);
    box.scale.set(...size);
    box.quaternion.set(...rotation);
    scene.add(box);
  }
  return scene;
}

/** Draws into an element until the function that it returns is called. */
function show(cloud: Cloud, element: HTMLElement): () => void {
  const renderer = new three.WebGLRenderer({ alpha: true, antialias: true });
  // The colours are sRGB already, and are passed through.
  renderer.outputColorSpace = three.LinearSRGBColorSpace;
  renderer.setPixelRatio(devicePixelRatio);
  element.append(renderer.domElement);

  const { distance } = cloud;
  const scene = buildScene(cloud);
  const camera = new three.PerspectiveCamera(FIELD_OF_VIEW, 1, distance / 100, distance * 100);
  camera.up.set(...cloud.up);
  camera.position.set(START.right, 0, -START.back).addScaledVector(camera.up, START.up).multiplyScalar(distance);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.set(0, 0, distance);
  controls.update();
  const render = (): void => renderer.render(scene, camera);
  controls.addEventListener('change', render);

  const observer = new ResizeObserver(() => {
    renderer.setSize(element.clientWidth, element.clientHeight);
    camera.aspect = element.clientWidth / element.clientHeight;
    camera.zoom = Math.min(1, camera.aspect * 0.75);
    camera.updateProjectionMatrix();
    render();
  });
  observer.observe(element);
  return () => {
    observer.disconnect();
    controls.dispose();
    renderer.dispose();
    renderer.forceContextLoss();
    renderer.domElement.remove();
  };
}

export default function CloudView({ cloud }: { cloud: Cloud }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    try {
      return show(cloud, element.current as HTMLElement);
    } catch (error) {
      return setProblem(`The 3D view needs WebGL. ${messageOf(error)}`);
    }
  }, [cloud]);
  return (
    <>
      <div ref={element} className="canvas pans cloud" />
      {problem ? (
        <Problem>{problem}</Problem>
      ) : (
        <span className="readout">Drag to turn · right button to move · wheel to zoom</span>
      )}
    </>
  );
}
