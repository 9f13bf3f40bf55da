"""The overlay that the benchmark sets beside Tieout's: prints how many parcels lie 95% in one zone."""
import sys
import warnings
from collections import defaultdict

from osgeo import ogr
from shapely import wkb
from shapely.ops import unary_union
from shapely.strtree import STRtree
from shapely.validation import make_valid

warnings.simplefilter("ignore")
parcels_path, id_column, districts_path, code_column = sys.argv[1:]


def features(layer, column, system):
    for feature in layer:
        geometry = feature.GetGeometryRef()
        if geometry is None or not feature[column]:
            continue
        if system:
            geometry.TransformTo(system)
        yield feature[column], make_valid(wkb.loads(bytes(geometry.ExportToWkb())))


files = [ogr.Open(parcels_path), ogr.Open(districts_path)]
parcel_layer, district_layer = (file.GetLayer() for file in files)
districts = list(features(district_layer, code_column, parcel_layer.GetSpatialRef()))
tree = STRtree([shape for _, shape in districts])
parcels = defaultdict(list)
for parcel_id, shape in features(parcel_layer, id_column, None):
    parcels[parcel_id].append(shape)

held = 0
for shapes in parcels.values():
    parcel = unary_union(shapes) if len(shapes) > 1 else shapes[0]
    areas = defaultdict(float)
    for at in tree.query_items(parcel):
        code, district = districts[at]
        areas[code] += parcel.intersection(district).area
    held += max(areas.values(), default=0) >= 0.95 * parcel.area
print(held)
