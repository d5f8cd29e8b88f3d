package test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

const (
	createProject  = `mutation($name: String!) { projectCreate(name: $name) { id } }`
	renameProject  = `mutation($id: ID!, $name: String!) { projectRename(id: $id, name: $name) { name } }`
	archiveProject = `mutation($id: ID!, $archived: Boolean!) { projectArchive(id: $id, archived: $archived) { id } }`
)

func newProject(shop *apitest.Shop, name string) string {
	return shop.Do(createProject, vars{"name": name}).Data("projectCreate.id").Str
}

func TestProjectsAreNamedUniquelyAndArchived(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	bazaar, branch := newProject(shop, "Bazaar"), newProject(shop, "Branch")
	newProject(server.B, "Bazaar")
	shop.Do(createProject, vars{"name": "BAZAAR"}).Fails("ALREADY_EXISTS", "name")
	shop.Do(createProject, vars{"name": " "}).Fails("INVALID_INPUT", "name")
	shop.Do(renameProject, vars{"id": branch, "name": "bazaar"}).Fails("ALREADY_EXISTS", "name")
	shop.Do(renameProject, vars{"id": branch, "name": "BRANCH"}).OK()
	shop.Do(archiveProject, vars{"id": bazaar, "archived": true}).OK()
	assert.Equal(t, `[["Bazaar","BRANCH"],["Bazaar"],["BRANCH"]]`, shop.Do(`{ all: projects { nodes { name } }
		closed: projects(archived: true) { nodes { name } } open: projects(archived: false) { nodes { name } } }`).
		OK().Get("[all.nodes.#.name,closed.nodes.#.name,open.nodes.#.name]").Raw)

	shop.Product("TEA", 100, 10)
	order := vars{"input": vars{"projectId": bazaar, "items": []vars{apitest.Line("TEA", 1)}}}
	shop.Do(apitest.PlaceOrder, order).Fails("INVALID_INPUT", "input.projectId")
	shop.Do(archiveProject, vars{"id": bazaar, "archived": false}).OK()
	shop.Do(apitest.PlaceOrder, order).OK()
}

func TestOrdersAndReportsAreFilteredByProject(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 100)
	bazaar, customer := newProject(shop, "Bazaar"), shop.Customer("Ayu")
	sell := func(project any, quantity int) string {
		input := vars{"projectId": project, "customerId": customer, "items": []vars{apitest.Line("TEA", quantity)}}
		id := shop.Do(apitest.PlaceOrder, vars{"input": input}).Data("orderCreate.id").Str
		shop.Move(id, "orderMarkPaid")
		return id
	}
	figures := func() string {
		return shop.Do(`query($id: ID) { orders(filter: {projectId: $id}) { nodes { project { name } } } reports {
			salesSummary(from: "2000-01-01T00:00:00Z", to: "2099-01-01T00:00:00Z", projectId: $id) { revenue }
			topProducts(projectId: $id) { quantity } topCustomers(projectId: $id) { totalSpent } } }`, vars{"id": bazaar}).
			OK().Get("[orders.nodes.#.project.name,reports.salesSummary.revenue,reports.topProducts.0.quantity,reports.topCustomers.0.totalSpent]").Raw
	}
	inside, outside := sell(bazaar, 1), sell(nil, 4)
	sell(newProject(shop, "Branch"), 2)
	assert.Equal(t, `[["Bazaar"],100,1,100]`, figures())

	const move = `mutation($id: ID!, $project: ID) { orderSetProject(id: $id, projectId: $project) { id } }`
	shop.Do(move, vars{"id": outside, "project": bazaar}).OK()
	shop.Do(move, vars{"id": inside}).OK()
	shop.Do(archiveProject, vars{"id": bazaar, "archived": true}).OK()
	assert.Equal(t, `[["Bazaar"],400,4,400]`, figures())
}
