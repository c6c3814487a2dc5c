"""The tensordict as a whole: batch size, names, device, copies, apply and printing."""
