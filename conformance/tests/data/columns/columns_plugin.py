from tensordict_conformance.backends.reference import Reference


class Plugin(Reference):
    def build(self, kind, data, batch_size, **options):
        from columns import Columns
        from copies import Copies

        def rebuilt(node):
            entries = {
                key: rebuilt(value) if type(value) is type(node) else value
                for key, value in node.items()
            }
            return cls(entries, node._batch_size, node._names, node._device)

        source = super().build("dense", data, batch_size, **options)
        cls = {"columns": Columns, "copies": Copies}.get(kind)
        return source if cls is None else rebuilt(source)
