"""PhysicsNeMo's `Mesh`, a tensorclass whose fields are tensordicts of different batch sizes."""

import copy
import pickle
import re

import pytest
import tensordict
import torch
from absent import without
from examples import contained, documented, run  # noqa: F401

with without("s3fs", "timm", "warp"):
    import physicsnemo
    from physicsnemo import mesh as meshes
    from physicsnemo.mesh import DomainMesh, Mesh
    from physicsnemo.mesh.primitives.surfaces import sphere_icosahedral

# Examples that need Warp's kernels, a plotting library, or data sets.
LEFT_OUT = re.compile(
    r"warp|pyvista|\bpv\.|draw|plt\.|matplotlib|cuda|remesh|implicit|compile|\d{5}|\d_000"
)


@pytest.fixture
def ball():
    mesh = sphere_icosahedral.load(subdivisions=1)
    mesh.point_data["heat"] = mesh.points[:, 0] ** 2 + torch.rand(mesh.n_points)
    mesh.point_data["flow", "velocity"] = torch.randn(mesh.n_points, 3)
    mesh.cell_data["pressure"] = torch.randn(mesh.n_cells)
    mesh.global_data["time"] = torch.tensor(0.5)
    return mesh


def test_geometry_and_its_cache(same, ball):
    same(areas=ball.cell_areas, normals=ball.point_normals, bend=ball.gaussian_curvature_vertices)
    same(cached=ball, stripped=ball.strip_caches(), quality=ball.quality_metrics)
    same(moved=ball.translate([1.0, 0, 0]).scale(2.0).rotate(0.3, [0, 0, 1.0]), source=ball)


def test_fields_follow_the_topology(same, ball):
    same(
        cells=ball.slice_cells(ball.cell_data["pressure"] > 0), points=ball.slice_points(slice(30))
    )
    same(
        finer=ball.subdivide(filter="loop"),
        edges=ball.get_facet_mesh(),
        cloud=ball.to_point_cloud(),
    )
    same(to_cells=ball.point_data_to_cell_data(), to_points=ball.cell_data_to_point_data())
    same(merged=Mesh.merge([ball, ball.translate([3.0, 0, 0])]), padded=ball.pad(50, 90))
    same(gradient=ball.gradient("heat"), derivatives=ball.compute_point_derivatives(keys="heat"))


def test_as_a_container(same, ball):
    same(double=ball.to(torch.float64), clone=ball.clone(), deep=copy.deepcopy(ball))
    same(pickled=pickle.loads(pickle.dumps(ball)), plain=ball.to_tensordict())
    same(subscripted=isinstance(ball, Mesh[2, 3]), other=isinstance(ball, Mesh[1, 3]))
    domain = DomainMesh(interior=ball, boundaries={"cap": ball.slice_cells(slice(5))})
    same(domain=domain, moved=domain.translate([0, 1.0, 0]))


def test_gradients_reach_the_points(same, ball):
    points = ball.points.clone().requires_grad_()
    Mesh(points, ball.cells).subdivide().cell_areas.sum().backward()
    same(gradient=points.grad)


def test_saved_meshes(same, ball, common_folder, tmp_path):
    if tensordict.__name__ == "tensordict":
        ball.save(common_folder / "ball")
    ball.save(tmp_path / "ball")
    same(own=Mesh.load(tmp_path / "ball"), upstreams=Mesh.load(common_folder / "ball"))


@pytest.mark.parametrize(
    ("module", "sources"), list(documented(physicsnemo, ["mesh/**/*.py"], LEFT_OUT))
)
def test_example(same, module, sources):
    with without("s3fs", "timm", "warp"):
        same(**run(module, sources, [tensordict, meshes]))
