// The expected places are PROJ's, by way of GDAL 3.6.
import { expect, it } from 'vitest';
import { parseCrs } from '../../../core/sources/geometry/crs.js';
import { reprojection } from '../../../core/sources/geometry/reproject.js';

it.each([
  [2154, 0, [-1.764, 45.314], [326930.179, 6479549.525]],
  [2222, 0, [-110.642, 33.602], [555271.995, 946895.837]],
  [2225, 0, [-122.666, 40.558], [6376624.876, 2087259.452]],
  [3005, 0, [-129.056, 52.954], [795168.709, 887315.992]],
  [3035, 0, [-3.416, 48.652], [3338411.42, 2927417.062]],
  [3078, 0, [-87.104, 44.342], [411834.639, 421753.627]],
  [3857, 0, [-36, -17.012], [-4007501.669, -1922221.956]],
  [27700, 10, [-4.596, 54.254], [230982.043, 487369.089]],
  [26729, 40, [-86.03, 32.594], [439417.264, 761683.828]],
  [26739, 1000, [-171.096, 60.222], [400718.838, 2274720.189]],
  [31370, 1000, [4.06, 50.304], [128005.471, 110378.382]],
])('a point lands in EPSG:%i within its slack of %i m', (code, slack, point, [east, north]) => {
  const to = parseCrs(`EPSG:${code}`);
  const change = reprojection(parseCrs('EPSG:4326'), to);
  const [x, y] = change.move({ rings: [point] }).rings[0];
  expect(change.slack).toBe(slack);
  expect(Math.hypot(x - east, y - north) * to.metres).toBeLessThan(slack || 0.02);
});

it.each(['EPSG:2056', 'EPSG:5514', 'EPSG:1', 'LOCAL_CS["Site grid"]'])('%s is not converted', (system) => {
  expect(parseCrs(system)).toBeUndefined();
});
