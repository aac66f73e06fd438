"""Muon (Jordan et al. 2024): momentum, made orthogonal. PyTorch's own takes no convolutions."""

import torch


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Muon:
    """For weights that batch normalisation follows: each is kept at a norm of one a filter."""

    def __init__(self, weights: list[torch.Tensor]) -> None:
        self.weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            momentum.mul_(0.9).add_(weight.grad)
            ahead = weight.grad.add(momentum, alpha=0.9).flatten(1)
            weight.mul_(len(weight) ** 0.5 / weight.norm())
            weight.sub_(_orthogonal(ahead).view(weight.shape), alpha=rate)
